#include "core/gate/approval.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace plandiff;
    static const PlanPtr plan = loadPlan(
        sourceFromBytes("plan", R"({"resource_changes":[{"address":"a.b","change":{"actions":["create"]}}]})"));
    const Source source = sourceFromBytes("receipt", textOf(data, size));
    for (const std::optional<std::string>& key : {std::optional<std::string>(), std::optional<std::string>("key")}) {
        try {
            const StoredReceipt stored = readReceipt(source, key);
            const Receipt again =
                readReceipt(sourceFromBytes("again", writeReceipt(stored.receipt, "key")), key).receipt;
            require(again.fingerprint == stored.receipt.fingerprint && again.source == stored.receipt.source,
                    "a receipt survives being written");
            if (verify(*plan, source, {.source = "rev", .key = key}).empty()) {
                require(stored.receipt.source == "rev" && stored.authentic == key.has_value(),
                        "only a true receipt passes");
                require(stored.receipt.fingerprint ==
                            (key ? plan->keyedFingerprint(stored.receipt.fingerprint.scheme, *key)
                                 : plan->fingerprint(stored.receipt.fingerprint.scheme)),
                        "only this plan passes");
            }
        } catch (const Error& error) {
            require(error.file() == "receipt", "an error names the receipt");
        }
    }
    return 0;
}
