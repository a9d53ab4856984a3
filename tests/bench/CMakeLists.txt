add_executable(plandiff-bench awkward_shapes.cpp bench.cpp cause_shapes.cpp plan_text.cpp shapes.cpp)
set_target_properties(plandiff-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(plandiff-bench PRIVATE plandiff_core)
target_compile_definitions(plandiff-bench PRIVATE PLANDIFF_CLI_PATH="$<TARGET_FILE:plandiff-cli>")
add_dependencies(plandiff-bench plandiff-cli)

add_custom_target(bench COMMAND plandiff-bench USES_TERMINAL)
