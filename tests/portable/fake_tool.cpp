// Stands in for `terraform show -json -no-color PLAN`, where there is no shell to do that. It prints shown.json.
// Beside a file named `linger`, it first starts a provider that runs until it is ended.
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>

int main(int argc, char** argv) try {
    constexpr std::chrono::milliseconds pause(50);
    if (argc == 1) {
        for (int beats = 0; beats < 600; ++beats) {
            std::ofstream("pulse", std::ios::app) << '.';
            std::this_thread::sleep_for(pause);
        }
        return 0;
    }
    if (std::filesystem::exists("linger")) {
        std::thread([self = '"' + std::string(argv[0]) + '"'] { return std::system(self.c_str()); }).detach();
        while (!std::filesystem::exists("pulse") || std::filesystem::exists("linger")) {
            std::this_thread::sleep_for(pause);
        }
    }
    std::ifstream plan(argv[argc - 1], std::ios::binary);
    if (plan.get() != 'P' || plan.get() != 'K') {
        return 1;
    }
    std::cout << std::ifstream("shown.json").rdbuf() << std::flush;
    std::_Exit(0);
} catch (const std::exception&) {
    return 2;
}
