// XML, HCL and the headings of lines. The input is two texts, with NUL between them.
#include "core/base/text.h"
#include "core/json/canonical.h"
#include "core/text/embedded.h"
#include "core/text/sections.h"
#include "tests/fuzz/fuzzing.h"

#include <algorithm>

using namespace plandiff;

namespace {

std::string sortedLetters(std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](char c) { return !isWordByte(c); });
    std::ranges::sort(letters);
    letters.erase(std::ranges::unique(letters).begin(), letters.end());
    return letters;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::vector<std::string_view> texts = split(textOf(data, size), '\0');
    const Embedded left = takeAnyApart(texts.front());
    const Embedded right = takeAnyApart(texts.back());
    if (left.document && isMaskedAsText(left.layer)) {
        require(
            std::ranges::includes(sortedLetters(json::canonical(left.root()) + "xml"), sortedLetters(texts.front())),
            "opening loses no letter");
        require(!right.document || right.layer != left.layer || !json::equal(left.root(), right.root()) ||
                    sortedLetters(texts.front()) == sortedLetters(texts.back()),
                "equal documents have the same letters");
    }
    const std::vector<std::string_view> views = split(texts.front(), '\n');
    const std::vector<std::string> lines(views.begin(), views.end());
    require(Sections(lines).headingOf(0).empty(), "the first line stands in nothing");
    return 0;
}
