// Takes any text apart, layer by layer, and masks it with a secret planted inside.
#include "core/base/text.h"
#include "core/fingerprint/normalized_plan.h"
#include "core/secrets/masker.h"
#include "core/text/embedded.h"
#include "core/text/respelling.h"
#include "tests/fuzz/fuzzing.h"

using namespace plandiff;

namespace {

constexpr std::string_view secret = "heron-invented-7";

/// How many bytes of text lie in the value, through every layer.
std::size_t walk(json::Value value, Nesting nesting, bool& holdsSecret) {
    holdsSecret = holdsSecret || contains(value.text(), secret) || contains(value.key(), secret);
    const Embedded inner = takeApart(value.text(), nesting);
    require(!(inner.document && inner.unchecked), "what is unchecked is opaque");
    std::size_t bytes = value.text().size() + (inner.document ? walk(inner.root(), inner.nesting, holdsSecret) : 0);
    for (const json::Value child : value) {
        bytes += walk(child, nesting, holdsSecret);
    }
    return bytes;
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const PlanPtr plan = loadPlan(sourceFromBytes(
        "plan", concat(R"({"output_changes":{"o":{"after_sensitive":true,"after":")", secret, R"("}}})")));
    static const Masker masker({&plan->plan()}, nullptr, {});

    const std::string_view text = textOf(data, size);
    const Embedded embedded = takeApart(text);
    bool holdsSecret = false;
    require(walk(embedded.root(), embedded.nesting, holdsSecret) <= size * 200 * 12, "unpacking is bounded");

    const std::string masked = masker.maskInside(text, masker.secrecy({}));
    const Embedded rest = takeApart(masked);
    holdsSecret = contains(masked, secret);
    walk(rest.root(), rest.nesting, holdsSecret);
    require(!holdsSecret, "no layer of masked text holds the secret");

    const std::string_view half = text.substr(0, size / 2);
    require(respellingOf(half, text.substr(size / 2)) == respellingOf(text.substr(size / 2), half),
            "respelling has no direction");
    holdsTime(text);
    return 0;
}
