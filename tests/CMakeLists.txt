find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# Runs moc for every suite without compiling anything, which AUTOMOC cannot: clang-tidy needs no more.
add_custom_target(test_mocs)

# Optimizing would be most of the cost of each suite.
add_library(plandiff_suite INTERFACE)
target_link_libraries(plandiff_suite INTERFACE Qt6::Test plandiff_core)
target_compile_options(plandiff_suite INTERFACE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0>)

# plandiff_test(NAME SOURCE LIBRARIES...): one Qt Test suite, run with no display.
function(plandiff_test name source)
    add_executable(tst_${name} ${source})
    set_target_properties(tst_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    target_link_libraries(tst_${name} PRIVATE plandiff_suite ${ARGN})
    target_compile_definitions(tst_${name} PRIVATE PLANDIFF_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")

    get_filename_component(stem ${source} NAME_WE)
    set(generated ${CMAKE_CURRENT_BINARY_DIR}/moc/${stem}.moc)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/moc)
    qt_generate_moc(${source} ${generated})
    add_custom_target(moc_${name} DEPENDS ${generated})
    add_dependencies(tst_${name} moc_${name})
    add_dependencies(test_mocs moc_${name})
    target_include_directories(tst_${name} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/moc)

    add_test(NAME ${name} COMMAND tst_${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen TIMEOUT 600)
endfunction()

add_library(plandiff_test_plans STATIC support/encodings.cpp support/plans.cpp)
target_link_libraries(plandiff_test_plans PUBLIC plandiff_cli PRIVATE Qt6::Core ZLIB::ZLIB)
target_compile_definitions(plandiff_test_plans PRIVATE PLANDIFF_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} core/tst_*.cpp gate/tst_*.cpp)
foreach(source IN LISTS suites)
    string(REGEX REPLACE "^.*/tst_(.*)\\.cpp$" "\\1" name ${source})
    plandiff_test(${name} ${source} plandiff_test_plans plandiff_test_zips ZLIB::ZLIB)
endforeach()

foreach(name cli convert faults manual real_causes real_tool)
    plandiff_test(${name} app/tst_${name}.cpp plandiff_test_plans)
endforeach()
foreach(name cli faults manual recipes)
    add_dependencies(tst_${name} plandiff-cli)
    target_compile_definitions(tst_${name} PRIVATE PLANDIFF_CLI_PATH="$<TARGET_FILE:plandiff-cli>")
endforeach()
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
