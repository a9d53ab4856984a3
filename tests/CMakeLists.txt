find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# Runs moc for every suite without compiling anything, which AUTOMOC cannot: clang-tidy needs no more.
add_custom_target(test_mocs)

# Optimizing would be most of the cost of each suite.
add_library(plandiff_suite INTERFACE)
target_link_libraries(plandiff_suite INTERFACE Qt6::Test plandiff_core)
target_compile_options(plandiff_suite INTERFACE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)
# GCC takes a suite that is compiled together with others for a header, and warns of its private types.
target_compile_options(plandiff_suite INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# plandiff_tests(PROGRAM [PREFIX TEXT] FOLDERS FOLDER... LIBRARIES LIBRARY...): one program with the Qt Test suites of
# those folders, and a test for each suite, run with no display.
function(plandiff_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" PREFIX "FOLDERS;LIBRARIES")
    list(TRANSFORM arg_FOLDERS APPEND /tst_*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    if(NOT UNIX)
        list(FILTER sources EXCLUDE REGEX "/tst_(input|opening)\\.cpp$") # they need POSIX files
    endif()
    add_executable(${program} ${PROJECT_SOURCE_DIR}/tests/support/suite_main.cpp ${sources})
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin
                          UNITY_BUILD ${PLANDIFF_UNITY} UNITY_BUILD_BATCH_SIZE 12)
    target_link_libraries(${program} PRIVATE plandiff_suite ${arg_LIBRARIES})
    target_compile_definitions(${program} PRIVATE PLANDIFF_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
    target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/moc)

    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/moc)
    foreach(source IN LISTS sources)
        string(REGEX REPLACE "^.*/tst_(.*)\\.cpp$" "\\1" name ${source})
        set(moc ${CMAKE_CURRENT_BINARY_DIR}/moc/tst_${name}.moc)
        qt_generate_moc(${source} ${moc})
        list(APPEND mocs ${moc})
        add_test(NAME ${arg_PREFIX}${name} COMMAND ${program} ${arg_PREFIX}${name})
        set_tests_properties(${arg_PREFIX}${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
    endforeach()
    add_custom_target(${program}-mocs DEPENDS ${mocs})
    add_dependencies(${program} ${program}-mocs)
    add_dependencies(test_mocs ${program}-mocs)
endfunction()

add_library(plandiff_test_plans STATIC support/encodings.cpp support/plans.cpp)
target_link_libraries(plandiff_test_plans PUBLIC plandiff_cli PRIVATE Qt6::Core ZLIB::ZLIB)
target_compile_definitions(plandiff_test_plans PRIVATE PLANDIFF_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")

plandiff_tests(core-tests FOLDERS core LIBRARIES plandiff_test_plans plandiff_test_zips ZLIB::ZLIB)

plandiff_tests(command-tests FOLDERS app gate LIBRARIES plandiff_test_plans plandiff_test_zips)
add_dependencies(command-tests plandiff-cli)
target_compile_definitions(command-tests PRIVATE PLANDIFF_CLI_PATH="$<TARGET_FILE:plandiff-cli>")
set_tests_properties(real_causes real_tool recipes PROPERTIES SKIP_REGULAR_EXPRESSION "SKIP +:")

add_test(NAME layers COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/core/layers.cmake)
if(PLANDIFF_SANITIZE)
    set(sanitizer_flag -fsanitize=${PLANDIFF_SANITIZE})
endif()
add_test(NAME package COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DGENERATOR=${CMAKE_GENERATOR}
         -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${sanitizer_flag}
         -P ${CMAKE_CURRENT_SOURCE_DIR}/package/run.cmake)
# Not built here, but known to clang-tidy and to editors.
add_library(package_programs OBJECT EXCLUDE_FROM_ALL package/declared_api.cpp)
target_link_libraries(package_programs PRIVATE plandiff::core)

add_subdirectory(portable EXCLUDE_FROM_ALL)
if(UNIX)
    add_subdirectory(bench)
endif()
if(PLANDIFF_WINDOW)
    add_subdirectory(ui)
endif()
