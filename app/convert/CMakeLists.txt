add_library(plandiff_convert STATIC show_failure.cpp show_json.cpp)
target_link_libraries(plandiff_convert PUBLIC plandiff_core PRIVATE fmt::fmt)
