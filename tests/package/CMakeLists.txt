# A project of its own, which finds plandiff only as an installed package.
cmake_minimum_required(VERSION 3.25)
project(plandiff_user LANGUAGES CXX)

find_package(plandiff 1.0 REQUIRED)

add_executable(declared_api declared_api.cpp)
target_link_libraries(declared_api PRIVATE plandiff::core)
