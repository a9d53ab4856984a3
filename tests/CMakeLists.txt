find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# plandiff_test(NAME SOURCE LIBRARIES...): one Qt Test suite, run with no display.
function(plandiff_test name source)
    add_executable(tst_${name} ${source})
    set_target_properties(tst_${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(tst_${name} PRIVATE Qt6::Test ${ARGN})
    target_compile_definitions(tst_${name} PRIVATE PLANDIFF_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
    add_test(NAME ${name} COMMAND tst_${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
endfunction()

if(PLANDIFF_WINDOW)
    add_subdirectory(ui)
endif()
