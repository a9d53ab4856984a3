#include "core/compare/saved_differences.h"

#include "core/base/text.h"

namespace plandiff {
namespace {

using Facts = PerSide<const SavedFacts*>;

template <typename Visit>
void forEachDiffering(const Facts& facts, TextByName SavedFacts::* table, const Visit& visit) {
    std::map<std::string, PerSide<std::optional<std::string>>> all;
    for (const Side side : bothSides) {
        for (const auto& [name, text] : facts[side]->*table) {
            all[name][side] = text;
        }
    }
    for (const auto& [name, texts] : all) {
        if (texts.left != texts.right) {
            visit(name, texts);
        }
    }
}

} // namespace

std::string_view nameOf(SavedDifference::Kind kind) {
    return std::array{"source", "provider-version", "module-version", "workspace", "backend", "state", "targets",
                      "mode"}
        .at(static_cast<std::size_t>(kind));
}

std::optional<SavedDifferences> compareSaved(const PlanPair& plans, const Findings& findings) {
    const Facts facts = each(plans, &Plan::saved);
    if (facts.left == nullptr || facts.right == nullptr) {
        return std::nullopt;
    }
    SavedDifferences result{.sources = compareSources(facts)};
    const auto add = [&](SavedDifference::Kind kind, const std::string& label, const PerSide<std::string>& texts,
                         bool isShown = true) {
        if (texts.left != texts.right) {
            result.facts.push_back({kind, label, each(texts, [&](const std::string& text) {
                                        return !isShown ? "" : (text.empty() ? "(none)" : text);
                                    })});
        }
    };
    using Texts = PerSide<std::optional<std::string>>;
    const auto orEmpty = [](const Texts& texts) {
        return PerSide<std::string>{texts.left.value_or(""), texts.right.value_or("")};
    };
    add(SavedDifference::Kind::Workspace, "workspace", each(facts, &SavedFacts::workspace));
    add(SavedDifference::Kind::Mode, "mode", each(facts, &SavedFacts::mode));
    add(SavedDifference::Kind::Targets, "targets",
        each(facts, [](const SavedFacts* own) { return join(own->targets, " "); }));
    add(SavedDifference::Kind::Backend, "backend", each(facts, &SavedFacts::backend));
    add(SavedDifference::Kind::Backend, "backend settings", each(facts, &SavedFacts::backendSettings), false);
    add(SavedDifference::Kind::State, "state lineage", each(facts, &SavedFacts::lineage));
    add(SavedDifference::Kind::State, "state serial", each(facts, &SavedFacts::serial));
    forEachDiffering(facts, &SavedFacts::providerVersions, [&](const std::string& name, const Texts& texts) {
        add(SavedDifference::Kind::ProviderVersion, "provider " + name, orEmpty(texts));
    });
    forEachDiffering(facts, &SavedFacts::moduleVersions, [&](const std::string& key, const Texts& texts) {
        add(SavedDifference::Kind::ModuleVersion, concat("version of module.", replaced(key, ".", ".module.")),
            orEmpty(texts));
    });
    forEachDiffering(facts, &SavedFacts::moduleSources, [&](const std::string& key, const Texts& texts) {
        if (texts.left && texts.right) {
            add(SavedDifference::Kind::ModuleVersion, concat("source of module.", replaced(key, ".", ".module.")),
                orEmpty(texts), false);
        }
    });

    std::set<std::string_view> named;
    for (const Finding& finding : findings) {
        named.insert({finding.name, finding.address(Side::Left)});
    }
    std::vector<std::string> addresses;
    forEachDiffering(facts, &SavedFacts::records, [&](const std::string& address, const Texts& texts) {
        if (texts.left && texts.right && !named.contains(address)) {
            addresses.push_back(address);
        }
    });
    if (!addresses.empty()) {
        result.facts.push_back({SavedDifference::Kind::State,
                                "provider alias, marks, private data or state record of " + listed(addresses, 3)});
    }
    return result;
}

} // namespace plandiff
