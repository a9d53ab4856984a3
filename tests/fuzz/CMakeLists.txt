add_library(plandiff_test_zips STATIC ../support/saved_plans.cpp)
target_link_libraries(plandiff_test_zips PUBLIC plandiff_core PRIVATE PkgConfig::plandiff_zip)

foreach(name address compare documents embedded hcl reader receipt rules saved)
    if(PLANDIFF_FUZZ)
        add_executable(fuzz_${name} fuzz_${name}.cpp)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        # Not built, but known to clang-tidy and to editors.
        add_library(fuzz_${name} OBJECT EXCLUDE_FROM_ALL fuzz_${name}.cpp)
    endif()
    target_link_libraries(fuzz_${name} PRIVATE plandiff_core simdjson::simdjson)
endforeach()
target_link_libraries(fuzz_saved PRIVATE plandiff_test_zips)
