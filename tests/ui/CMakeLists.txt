find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

add_library(plandiff_ui_driver STATIC driver.cpp plans.cpp)
target_link_libraries(plandiff_ui_driver PUBLIC plandiff_ui plandiff_suite)
target_compile_definitions(plandiff_ui_driver PRIVATE PLANDIFF_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")

plandiff_tests(window-tests PREFIX window_ FOLDERS . LIBRARIES plandiff_ui_driver plandiff_convert)

if(UNIX)
    add_subdirectory(../bench/window bench)
endif()
