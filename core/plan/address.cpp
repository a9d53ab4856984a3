#include "core/plan/address.h"

#include <span>

namespace plandiff {
namespace {

/// The position of the bracket that closes the one at `open`.
std::size_t findClosingBracket(std::string_view text, std::size_t open) {
    bool inString = false;
    for (std::size_t at = open + 1; at < text.size(); ++at) {
        if (text[at] == '"') {
            inString = !inString;
        } else if (inString && text[at] == '\\') {
            ++at;
        } else if (!inString && text[at] == ']') {
            return at;
        }
    }
    return std::string_view::npos;
}

} // namespace

std::optional<std::vector<AddressStep>> tokenise(std::string_view text) {
    std::vector<AddressStep> steps;
    steps.reserve(4);
    for (std::size_t at = 0;; ++at) {
        const std::size_t start = at;
        while (at < text.size() && text[at] != '.' && text[at] != '[') {
            ++at;
        }
        if (at == start) {
            return std::nullopt;
        }
        AddressStep& step = steps.emplace_back(AddressStep{text.substr(start, at - start), {}});
        // A reference can index several times; the first key is the instance's.
        while (at < text.size() && text[at] == '[') {
            const std::size_t close = findClosingBracket(text, at);
            if (close == std::string_view::npos || close == at + 1) {
                return std::nullopt;
            }
            step.key = step.key.empty() ? text.substr(at + 1, close - at - 1) : step.key;
            at = close + 1;
        }
        if (at == text.size()) {
            return steps;
        }
        if (text[at] != '.') {
            return std::nullopt;
        }
    }
}

std::optional<Address> parseAddress(std::string_view text) {
    const std::optional<std::vector<AddressStep>> steps = tokenise(text);
    if (!steps) {
        return std::nullopt;
    }
    Address address;
    std::span<const AddressStep> rest = *steps;
    for (; rest.size() >= 4 && rest[0].name == "module" && rest[0].key.empty(); rest = rest.subspan(2)) {
        address.modules.push_back(rest[1]);
    }
    const bool hasMode =
        rest.size() == 3 && (rest[0].name == "data" || rest[0].name == "ephemeral") && rest[0].key.empty();
    if (rest.size() != (hasMode ? 3 : 2) || !rest[rest.size() - 2].key.empty() || rest[0].name == "module") {
        return std::nullopt;
    }
    const auto start = static_cast<std::size_t>(rest[0].name.data() - text.data());
    address.module = text.substr(0, start == 0 ? 0 : start - 1);
    address.resource = text.substr(start, static_cast<std::size_t>(rest.back().name.data() - text.data()) +
                                              rest.back().name.size() - start);
    address.type = rest[rest.size() - 2].name;
    address.key = rest.back().key;
    return address;
}

} // namespace plandiff
