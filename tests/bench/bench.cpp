// plandiff-bench                    times `plandiff-cli diff` on each shape at two sizes, on folders, and with rules;
//                                   and `approve` in two schemes
// plandiff-bench SHAPE SIZE FOLDER  writes that pair there, as left.json and right.json; `units` writes two folders
#include "core/base/text.h"
#include "tests/bench/shapes.h"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <stdexcept>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace plandiff;
using namespace plandiff::bench;
namespace fs = std::filesystem;

namespace {

constexpr int rounds = 5;
constexpr double megabyte = 1e6;
// The check that people write today. It says only yes or no.
constexpr const char* jqFilter = R"([(.resource_changes? // [])[] | select(.change.actions != ["no-op"])])";
constexpr const char* jqCheck = R"(type jq && { diff --brief <(jq -S "$0" "$1") <(jq -S "$0" "$2") || true; })";

struct Cost {
    double seconds = 0;
    double bytes = 0;
};

/// Runs `command` as a process of its own. This one stays small, since a child's peak memory starts from its size.
Cost run(std::vector<std::string> command, int expectedStatus) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
    const auto start = std::chrono::steady_clock::now();
    const pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execvp(arguments.front(), arguments.data());
        _exit(127);
    }
    int status = 0;
    rusage usage{};
    if (wait4(child, &status, 0, &usage) < 0 || !WIFEXITED(status) || WEXITSTATUS(status) != expectedStatus) {
        throw std::runtime_error(command.front() + " did not exit " + std::to_string(expectedStatus));
    }
    return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
            static_cast<double>(usage.ru_maxrss) * 1024};
}

Cost median(const std::vector<std::string>& command, int expectedStatus) {
    std::vector<Cost> costs(rounds);
    std::ranges::generate(costs, [&] { return run(command, expectedStatus); });
    std::ranges::sort(costs, {}, &Cost::seconds);
    return costs[rounds / 2];
}

std::vector<Shape> allShapes() {
    std::vector<Shape> shapes = plainShapes();
    shapes.insert(shapes.end(), awkwardShapes().begin(), awkwardShapes().end());
    shapes.insert(shapes.end(), causeShapes().begin(), causeShapes().end());
    return shapes;
}

Shape shapeNamed(std::string_view name) {
    for (const Shape& shape : allShapes()) {
        if (shape.name == name) {
            return shape;
        }
    }
    throw std::runtime_error("no such shape; see tests/bench");
}

void write(const fs::path& file, const std::string& text) {
    fs::create_directories(file.parent_path());
    if (!(std::ofstream(file) << text << std::flush)) {
        throw std::runtime_error("cannot write " + file.string());
    }
}

void writePair(std::string_view name, std::size_t size, const fs::path& folder) {
    for (const Side side : bothSides) {
        write(folder / concat(nameOf(side), ".json"), shapeNamed(name).generate(side, size));
    }
}

/// Plans of 400 KB, of which every tenth pair differs.
void writeUnits(std::size_t count, const fs::path& folder) {
    const auto plans = perSide([](Side side) { return shapeNamed("resources").generate(side, 75); });
    for (std::size_t i = 0; i < count; ++i) {
        const std::string unit = concat("account-", std::to_string(i % 7), "/unit-", std::to_string(i), "/tfplan.json");
        write(folder / "left" / unit, plans.left);
        write(folder / "right" / unit, i % 10 == 0 ? plans.right : plans.left);
    }
}

void measureUnits(const std::string& self, const fs::path& folder) {
    constexpr const char* loop =
        R"(cd "$1/left"; for plan in */*/*.json; do "$0" diff $plan ../right/$plan; done; true)";
    run({self, "units", "500", folder}, 0);
    const Cost cost = median({PLANDIFF_CLI_PATH, "diff", folder / "left", folder / "right"}, 1);
    const Cost looped = median({"bash", "-c", loop, PLANDIFF_CLI_PATH, folder}, 0);
    std::printf("500 units: %.0f ms and %.0f MB; %.2f times a shell loop of single diffs\n", cost.seconds * 1000,
                cost.bytes / megabyte, cost.seconds / looped.seconds);
}

void measureRules(const std::string& self, const fs::path& folder) {
    std::string rules = "version: 1\nexpected:\n";
    for (std::size_t i = 0; i < 1000; ++i) {
        rules += concat("- {address: \"*example_thing.r", std::to_string(1'000'001 + (2 * i)),
                        "*\", path: size, reason: r}\n");
    }
    write(folder / "rules.yaml", rules);
    run({self, "resources", "2000", folder}, 0);
    std::vector<std::string> diff{PLANDIFF_CLI_PATH, "diff", folder / "left.json", folder / "right.json"};
    const Cost plain = median(diff, 1);
    diff.insert(diff.end(), {"--rules", folder / "rules.yaml"});
    std::printf("1,000 rules on 2,000 resources: %.2f times the time with none\n",
                median(diff, 1).seconds / plain.seconds);
}

void measureApproval(const std::string& self, const fs::path& folder) {
    write(folder / "key", "0123456789abcdef");
    for (const char* shape : {"resources", "differing"}) {
        run({self, shape, "2000", folder}, 0);
        const auto secondsWith = [&](const char* scheme) {
            return median({PLANDIFF_CLI_PATH, "approve", folder / "right.json", "--scheme", scheme, "--source", "rev",
                           "--key-file", folder / "key", "-o", "-"},
                          0)
                .seconds;
        };
        const double edits = secondsWith("edits2");
        std::printf("approve with edits2, 2,000 %s: %.0f ms; %.2f times stable1\n",
                    std::string(shapeNamed(shape).description).c_str(), edits * 1000, edits / secondsWith("stable1"));
    }
}

void measureAll(const std::string& self, const fs::path& folder) {
    const std::string left = folder / "left.json";
    const std::string right = folder / "right.json";
    std::printf("%-42s %9s %9s %9s %9s %9s %8s %8s\n", "", "input MB", "time ms", "× sha256", "jq ÷ us", "peak MB",
                "× time", "× peak");
    for (const Shape& shape : allShapes()) {
        Cost smaller;
        for (const std::size_t size : {shape.size, 10 * shape.size}) {
            run({self, std::string(shape.name), std::to_string(size), folder}, 0);
            const Cost cost = median({PLANDIFF_CLI_PATH, "diff", left, right}, 1);
            const Cost floor = median({"openssl", "dgst", "-sha256", left, right}, 0);
            const Cost jq = run({"bash", "-c", jqCheck, jqFilter, left, right}, 0);
            std::printf("%7zu %-34s %9.1f %9.0f %8.1f %8.1f %9.0f", size, std::string(shape.description).c_str(),
                        static_cast<double>(fs::file_size(left) + fs::file_size(right)) / megabyte, cost.seconds * 1000,
                        cost.seconds / floor.seconds, jq.seconds / cost.seconds, cost.bytes / megabyte);
            if (size != shape.size) {
                std::printf(" %7.1f %7.1f", cost.seconds / smaller.seconds, cost.bytes / smaller.bytes);
            }
            std::printf("\n");
            std::fflush(stdout);
            smaller = cost;
        }
    }
    measureUnits(self, folder);
    measureRules(self, folder);
    measureApproval(self, folder);
    fs::remove_all(folder);
}

} // namespace

int main(int argc, char** argv) try {
    if (argc == 4 && argv[1] == std::string_view("units")) {
        writeUnits(std::stoul(argv[2]), argv[3]);
    } else if (argc == 4) {
        writePair(argv[1], std::stoul(argv[2]), argv[3]);
    } else if (argc == 1) {
        measureAll(argv[0], fs::temp_directory_path() / ("plandiff-bench-" + std::to_string(getpid())));
    } else {
        throw std::runtime_error("usage: plandiff-bench [SHAPE SIZE FOLDER]");
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "plandiff-bench: %s\n", error.what());
    return 2;
}
