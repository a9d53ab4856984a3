// The input is two plans and perhaps a schema, with NUL between them.
#include "core/json/canonical.h"
#include "core/json/parser.h"
#include "core/json/utf8_check.h"
#include "core/report/render.h"
#include "core/review/explain.h"
#include "core/wording/wording.h"
#include "tests/fuzz/fuzzing.h"
#include "tests/support/json_edit.h"

#include <algorithm>
#include <random>

using namespace plandiff;

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

void visit(const Row& row) {
    if (row.reveal) {
        row.reveal();
    }
    for (const Side side : bothSides) {
        const MarkedText summary = summariesOf(row)[side];
        require(
            std::ranges::all_of(summary.marks,
                                [&](Span mark) { return mark.begin <= mark.end && mark.end <= summary.text.size(); }),
            "marks lie in their text");
    }
    for (const Row& child : row.loadChildren ? row.loadChildren() : row.children) {
        visit(child);
    }
}

} // namespace

/// Changing bytes mostly breaks the JSON, so three times in four this swaps one value for another instead.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    std::mt19937 random(seed);
    const std::vector<std::string_view> parts = split(textOf(data, size), '\0');
    std::vector<std::string> texts(parts.begin(), parts.end());
    std::string& chosen = texts[random() % texts.size()];
    const std::unique_ptr<json::Document> document = random() % 4 == 0 ? nullptr : json::parseEmbedded(chosen);
    if (!document) {
        return LLVMFuzzerMutate(data, size, most);
    }
    const std::vector<testing::ValueAt> places = testing::valuesIn(document->root());
    const std::array<std::string, 9> values{"null",
                                            "true",
                                            "[]",
                                            "{}",
                                            "0",
                                            R"("a\nb")",
                                            R"("{\"a\":[1]}")",
                                            "",
                                            json::canonical(places[random() % places.size()].value)};
    chosen = testing::withReplaced(document->root(), places[random() % places.size()].path,
                                   values.at(std::min<std::size_t>(random() % 12, 8)));
    const std::string mutated = join(texts, std::string_view("\0", 1));
    if (mutated.size() > most) {
        return size;
    }
    std::ranges::copy(mutated, data);
    return mutated.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::vector<std::string_view> parts = split(textOf(data, size), '\0');
    PerSide<PlanPtr> plans;
    ExplainOptions options{.strictFingerprint = true};
    try {
        plans = {loadPlan(sourceFromBytes("left", parts.front())),
                 loadPlan(sourceFromBytes("right", parts[parts.size() > 1 ? 1 : 0]))};
        options.schema = parts.size() > 2 ? loadSchema(sourceFromBytes("schema", parts[2])) : nullptr;
    } catch (const Error&) {
        return 0;
    }
    const Report report = explain(plans, options);
    const Rows flat = flatRows(report);
    const auto counts = [&](Group group) {
        return std::ranges::any_of(flat, [&](const Row& row) { return row.group == group && row.count > 0; });
    };
    require(differs(report.verdict) == (plans.left->fingerprint() != plans.right->fingerprint()),
            "the verdict follows the fingerprints");
    require(differs(report.verdict) == (counts(Group::Changes) || counts(Group::Context)), "a difference has a row");
    require((report.verdict == Verdict::ChangesDiffer) == counts(Group::Changes), "differing changes have a row");
    require(report.verdict != Verdict::OrderOnly || counts(Group::Order), "another order has a row");
    std::ranges::for_each(report.review, visit);
    for (const Format format : {Format::Text, Format::Json, Format::Markdown, Format::Html}) {
        const std::string text = render(report, format, {.everyRow = true});
        require(!json::findInvalidUtf8(text), "a report is UTF-8");
        require(std::ranges::none_of(text, [](char c) { return c >= 0 && c < ' ' && c != '\n'; }),
                "a report has no control character");
        require(format != Format::Json || json::parseEmbedded(text) != nullptr, "the JSON report is JSON");
    }
    return 0;
}
