find_package(simdjson REQUIRED)

foreach(name address compare reader receipt)
    if(PLANDIFF_FUZZ)
        add_executable(fuzz_${name} fuzz_${name}.cpp)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        # Not built, but known to clang-tidy and to editors.
        add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL fuzz_${name}.cpp)
    endif()
    target_link_libraries(fuzz_${name} PRIVATE plandiff_core simdjson::simdjson)
endforeach()
