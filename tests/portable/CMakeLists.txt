add_executable(fake-tool fake_tool.cpp)
