// The example of docs/library.md. It succeeds if the report is of two plans that differ.
#include "core/plandiff.h"

#include <iostream>

int main(int argc, char** argv) try {
    using namespace plandiff;
    if (argc != 3) {
        return 2;
    }
    const Report report = explain({loadPlan(readSource(argv[1])), loadPlan(readSource(argv[2]))});
    std::cout << render(report, Format::Text);
    return differs(report.verdict) ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
