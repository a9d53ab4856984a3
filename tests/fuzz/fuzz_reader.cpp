#include "core/fingerprint/normalized_plan.h"
#include "core/json/canonical.h"
#include "core/json/parser.h"
#include "tests/fuzz/fuzzing.h"

#include <simdjson.h>

using namespace plandiff;

namespace {

/// simdjson is the second opinion on what is JSON. It refuses big numbers, and we refuse duplicate keys.
void compareWithSimdjson(std::string_view text) {
    simdjson::dom::parser oracle;
    const simdjson::error_code verdict = oracle.parse(simdjson::padded_string(text)).error();
    try {
        const std::unique_ptr<json::Document> document = json::parse(std::make_shared<Bytes>(text));
        require(verdict == simdjson::SUCCESS || verdict == simdjson::NUMBER_ERROR ||
                    text.find_first_of("[{") == std::string_view::npos ||
                    std::string_view(simdjson::error_message(verdict)).find("integer") != std::string_view::npos,
                "we accept only JSON");
        const std::string bytes = json::canonical(document->root());
        const std::unique_ptr<json::Document> again = json::parse(std::make_shared<Bytes>(bytes));
        require(json::equal(document->root(), again->root()), "canonical bytes keep the value");
        require(json::canonical(again->root()) == bytes, "canonical bytes are a fixed point");
    } catch (const json::ParseError& error) {
        const bool ourOwnRule = error.fault == json::Fault::DuplicateKey || error.fault == json::Fault::HugeExponent ||
                                error.fault == json::Fault::TooDeep;
        // Older versions of simdjson take a NUL for white space after a scalar, and pass some lone surrogates.
        const bool simdjsonIsLax = text.find('\0') != std::string_view::npos || error.fault == json::Fault::BadString;
        require(verdict != simdjson::SUCCESS || ourOwnRule || simdjsonIsLax, "we accept all JSON");
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    compareWithSimdjson(textOf(data, size));
    try {
        const PlanPtr plan = loadPlan(sourceFromBytes("plan", textOf(data, size)));
        const PlanPtr again =
            loadPlan(sourceFromBytes("canonical", json::canonical(plan->normalForm(Scheme::Stable1))));
        require(plan->fingerprint() == again->fingerprint(), "normalizing twice changes nothing");
    } catch (const Error& error) {
        require(error.file() == "plan" && !error.cause().empty() && !error.nextStep().empty(),
                "an error names the file, the cause and the next step");
    }
    return 0;
}
