// The input is two configuration files, with NUL between them.
#include "core/base/text.h"
#include "core/compare/source_edits.h"
#include "core/hcl/constant.h"
#include "core/json/parser.h"
#include "tests/fuzz/fuzzing.h"

#include <algorithm>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace plandiff;
    const std::string_view text = textOf(data, size);
    std::string again;
    for (const HclToken& token : lexHcl(text)) {
        again += token.text;
    }
    require(again == text, "the tokens add up to the source");
    const bool isAscii = std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
    require(!isAscii || json::parseEmbedded(
                            concat("[", constantText(lexHcl(text)), ",", referencesText(lexHcl(text)), "]")) != nullptr,
            "constants and references are JSON");

    const std::vector<std::string_view> parts = split(text, '\0');
    for (const char* path : {"main.tf", "main.tf.json"}) {
        const SavedFacts leftFacts{.files = {{"", path, std::string(parts.front())}}};
        const SavedFacts rightFacts{.files = {{"", path, std::string(parts.back())}}};
        const Plan left({}, {}, &leftFacts);
        const Plan right({}, {}, &rightFacts);
        require(compareSources({&left, &right}).edits.empty() == (parts.front() == parts.back()),
                "files differ if and only if there is an edit");
    }
    return 0;
}
