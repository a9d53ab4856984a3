// Prints risks back as short text, with no masking.
#pragma once

#include "core/base/text.h"
#include "core/json/canonical.h"
#include "core/risks/risk.h"

namespace plandiff::testing {

inline std::string textOf(const PlanValue& value) {
    if (!value.value().exists()) {
        return value.isUnknown() ? "?" : "none";
    }
    return value.value().isString() ? std::string(value.value().text()) : json::canonical(value.value());
}

inline std::string textOf(const std::vector<RiskValue>& values) {
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (const RiskValue& own : values) {
        texts.push_back(concat(textOf(own.value), own.upTo.exists() ? "-" + textOf(own.upTo) : ""));
    }
    return join(texts, ",");
}

/// `access grants policy.Statement[0] what=s3:* on=*`
inline std::string textOf(const Risk& risk) {
    constexpr std::array events{"destroys", "off",    "cut",      "prevent_destroy", "opens",
                                "grants",   "admits", "undenies", "unrejects",       "locked"};
    constexpr std::array aftermaths{"", "snapshot", "no-snapshot", "forced", "if-empty", "recoverable"};
    std::vector<std::string> words{std::string(risk.isUndecided ? "undecided" : nameOf(risk.kind)),
                                   events.at(static_cast<std::size_t>(risk.event)), formatPath(risk.path),
                                   aftermaths.at(static_cast<std::size_t>(risk.aftermath))};
    if (risk.before.exists() || risk.after.exists()) {
        words.push_back(concat(textOf(risk.before), ">", textOf(risk.after)));
    }
    for (const auto& [label, extent] :
         {std::pair{"who=", &risk.who}, {"what=", &risk.what}, {"on=", &risk.on}, {"ports=", &risk.ports}}) {
        if (extent->isEverything || !extent->values.empty()) {
            words.push_back(concat(label, extent->isEverything ? "all" : textOf(extent->values),
                                   extent->exceptions.empty() ? "" : "!", textOf(extent->exceptions)));
        }
    }
    words.push_back(risk.limit ? "limit=" + formatPath(*risk.limit) : "");
    std::erase(words, "");
    return join(words, " ");
}

} // namespace plandiff::testing
