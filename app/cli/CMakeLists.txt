add_library(plandiff_cli STATIC arguments.cpp cli.cpp files.cpp gate_commands.cpp plan_commands.cpp report_commands.cpp)
target_link_libraries(plandiff_cli PUBLIC plandiff_convert PRIVATE CLI11::CLI11 fmt::fmt)

add_executable(plandiff-cli main.cpp ${program_manifest})
target_link_libraries(plandiff-cli PRIVATE plandiff_cli)
