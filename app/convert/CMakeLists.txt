add_library(plandiff_convert STATIC child_process.cpp show_failure.cpp show_json.cpp)
target_link_libraries(plandiff_convert PUBLIC plandiff_core)
