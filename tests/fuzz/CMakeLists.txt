find_package(simdjson REQUIRED)

foreach(name address compare reader receipt)
    add_executable(fuzz_${name} fuzz_${name}.cpp)
    target_link_libraries(fuzz_${name} PRIVATE plandiff_core simdjson::simdjson)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
endforeach()
