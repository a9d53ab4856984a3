find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

add_executable(plandiff main.cpp)
target_link_libraries(plandiff PRIVATE plandiff_ui plandiff_convert)
