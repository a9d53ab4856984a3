add_executable(plandiff-bench-window stalls.cpp)
set_target_properties(plandiff-bench-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(plandiff-bench-window PRIVATE plandiff_ui_driver)
