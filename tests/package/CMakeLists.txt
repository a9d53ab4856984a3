# A project of its own, which finds plandiff only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(plandiff_user LANGUAGES CXX)

find_package(plandiff 1.0 REQUIRED)

foreach(program release_1_0 declared_api)
    add_executable(${program} ${program}.cpp)
    target_link_libraries(${program} PRIVATE plandiff::core)
endforeach()
