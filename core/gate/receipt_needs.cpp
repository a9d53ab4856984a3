#include "core/gate/receipt_needs.h"

#include "core/base/error.h"
#include "core/input/reader.h"

namespace plandiff {

std::optional<ReceiptNeeds> needsOfReceipt(const Source& source) try {
    const Input input = readJsonInput(source);
    const json::Value root = input.document->root();
    if (!root["receipt_version"].exists()) {
        return std::nullopt;
    }
    const json::Value receipt = root["units"].size() > 0 ? root["units"].at(0) : root;
    return ReceiptNeeds{std::string(receipt["source"].text()), root["hmac"].exists(), receipt["rules"].exists(),
                        root["units"].exists()};
} catch (const Error&) {
    return std::nullopt;
}

} // namespace plandiff
