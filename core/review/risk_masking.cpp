#include "core/review/risk_masking.h"

#include "core/base/unicode.h"
#include "core/review/value_text.h"

#include <algorithm>

namespace plandiff {

bool RiskMasker::Site::shows(std::string_view piece) const {
    return !isHidden &&
           std::ranges::all_of(maskedTexts, [&](const std::string* text) { return contains(*text, piece); });
}

/// A secret can span several values of a document, and no one of them would be known for it. So a piece of a string
/// that holds a secret is shown only if the masked string shows it too.
void RiskMasker::enterText(Site& site, const PlanValue& text) {
    const std::string_view whole = text.value().text();
    site.isHidden = site.isHidden || m_masker.hides(text, site.secrecy);
    const auto [masked, isNew] = m_maskedTexts.try_emplace(whole.data());
    if (isNew && !m_masker.secretsIn(whole, site.secrecy).empty()) {
        masked->second = m_masker.maskInside(whole, site.secrecy);
    }
    if (masked->second) {
        site.maskedTexts.push_back(&*masked->second);
    }
}

RiskMasker::Site RiskMasker::siteOf(const Path& path) {
    Site site{.secrecy = m_masker.secrecy({Scope::Kind::Resource, std::string(m_resource.address)})};
    Transition values = m_resource.change.values();
    const auto enterTexts = [&] {
        bool hasText = false;
        for (const PlanValue& value : {values.before, values.after}) {
            if (value.value().isString() && !value.isEmpty()) {
                enterText(site, value);
                hasText = true;
            }
        }
        return hasText;
    };
    for (const PathStep& step : path) {
        if (enterTexts()) {
            site.secrecy = site.secrecy.inside({.layers = 1});
        }
        const auto* key = std::get_if<std::string>(&step);
        const json::Value container = values.latest().value();
        values = values.at(step);
        const auto showsKey = [&](const PlanValue& value) {
            return m_masker.showsKey(*key, site.secrecy, value.exists() ? &value : nullptr);
        };
        if (key != nullptr && (!site.shows(*key) || !showsKey(values.latest()))) {
            site.isHidden = true;
            return site;
        }
        site.secrecy = key != nullptr ? site.secrecy.member(*key, container)
                                      : site.secrecy.element({&std::get<std::size_t>(step), 1});
        site.path.push_back(step);
    }
    enterTexts(); // the rules of a Vault policy have the path of its whole text
    return site;
}

std::string RiskMasker::textOf(const PlanValue& value, const Path& path) {
    if (!value.value().isSet() && !value.isUnknown()) {
        return {};
    }
    const Site site = siteOf(path);
    const bool mayShow =
        value.isContainer() ? !site.isHidden && site.maskedTexts.empty() : site.shows(value.value().text());
    if (!mayShow && !value.isUnknown()) {
        return std::string(m_masker.placeholder());
    }
    constexpr std::size_t mostBytes = 100; // its row has all of it
    const std::string text = showValue(value, site.secrecy, &m_masker, {.mostBytes = mostBytes}).shortText();
    const bool needsNoQuotes =
        text.size() > 2 && text.starts_with('"') && text.find_first_of(" \\") == std::string::npos;
    return needsNoQuotes ? text.substr(1, text.size() - 2) : text;
}

ShownExtent RiskMasker::extentOf(const Extent& extent) {
    const auto shown = [&](const RiskValue& own) {
        // `self = true` lets the group itself in.
        if (own.value.value().isTrue()) {
            return lastKeysOf(own.path, 1);
        }
        if (!own.upTo.exists()) {
            return textOf(own.value, own.path);
        }
        Path otherEnd = own.path;
        otherEnd.back() = std::string(own.upTo.value().key());
        return concat(textOf(own.value, own.path), "-", textOf(own.upTo, own.upTo.isUnknown() ? own.path : otherEnd));
    };
    ShownExtent result{extent.isEverything};
    std::ranges::transform(extent.values, std::back_inserter(result.values), shown);
    std::ranges::transform(extent.exceptions, std::back_inserter(result.exceptions), shown);
    return result;
}

std::string RiskMasker::lastKeysOf(const Path& path, std::size_t most) {
    Path keys = mask(path);
    std::erase_if(keys, [](const PathStep& step) { return std::holds_alternative<std::size_t>(step); });
    keys.erase(keys.begin(), keys.end() - static_cast<std::ptrdiff_t>(std::min(most, keys.size())));
    return keys.size() == 1 ? printable(std::get<std::string>(keys.front())) : formatPath(keys);
}

Happening RiskMasker::mask(const Risk& risk) {
    const Change& change = m_resource.change;
    const bool isOfDestruction = risk.kind == RiskKind::Data || risk.kind == RiskKind::Blocked;
    Happening happening{.event = risk.event,
                        .action = isOfDestruction ? change.action() : Action::Update,
                        .noun = risk.noun,
                        .unit = risk.unit,
                        .attribute = lastKeysOf(risk.path, 3)};
    // Even "anyone" or "with no snapshot" would tell a value.
    if (m_masker.hidesAll() || siteOf(risk.path).isHidden) {
        return happening;
    }
    happening.aftermath = risk.aftermath;
    happening.wasForever = risk.wasForever;
    happening.isBlock = risk.after.isContainer();
    happening.name = risk.name ? textOf(risk.name->value, risk.name->path) : "";
    // A number, such as a rule's priority, says little without its key.
    if (risk.name && risk.name->value.value().kind() == json::Kind::Number) {
        happening.name = concat(lastKeysOf(risk.name->path, 1), " ", happening.name);
    }
    happening.before = textOf(risk.before, risk.path);
    happening.after = textOf(risk.after, risk.path);
    happening.who = extentOf(risk.who);
    if (std::ranges::count(happening.who.values, happening.name) > 0) {
        happening.name.clear();
    }
    happening.what = extentOf(risk.what);
    happening.on = extentOf(risk.on);
    happening.ports = extentOf(risk.ports);
    happening.limit = risk.limit ? lastKeysOf(*risk.limit, 1) : "";
    return happening;
}

} // namespace plandiff
