#include "core/compare/saved_differences.h"

#include "core/base/text.h"
#include "core/compare/unseen_values.h"

#include <algorithm>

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

/// A state that was never written has no lineage, and gets one with the first apply.
bool areOfTwoStates(const Facts& facts) {
    const PerSide<std::string> lineages = each(facts, &SavedFacts::lineage);
    return facts.left->workspace != facts.right->workspace ||
           facts.left->backendLocation != facts.right->backendLocation ||
           (lineages.left != lineages.right && !lineages.left.empty() && !lineages.right.empty());
}

/// A call that only one plan made had other arguments, and those differ for a reason that is found elsewhere.
std::size_t countOtherResults(const Facts& facts) {
    std::size_t count = 0;
    forEachDiffering(facts, &SavedFacts::functionResults,
                     [&](const std::string&, const auto& results) { count += results.left && results.right ? 1 : 0; });
    return count;
}

} // namespace

bool SavedDifferences::countsAsContext() const {
    return altersEdits || !std::ranges::all_of(facts, &SavedDifference::isSerial) ||
           !std::ranges::all_of(sources.edits, &SourceEdit::isLayout);
}

Verdict withSavedDifferences(Verdict verdict, const std::optional<SavedDifferences>& saved) {
    return !differs(verdict) && saved && saved->countsAsContext() ? Verdict::ContextDiffers : verdict;
}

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
    SavedDifferences result{.sources = compareSources(plans)};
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
    if (facts.left->serial != facts.right->serial) {
        add(SavedDifference::Kind::State, "state serial", each(facts, &SavedFacts::serial));
        result.facts.back().isSerial = true;
    }
    add(SavedDifference::Kind::Mode, "ephemeral variables that were set",
        each(facts, [](const SavedFacts* own) { return join(own->ephemeralVariables, ", "); }));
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

    // The plan does not say which call it was, so each one may have been.
    PerSide<std::vector<const Symbol*>> edited = result.sources.edited;
    if (const std::size_t calls = countOtherResults(facts); calls > 0) {
        result.facts.push_back({SavedDifference::Kind::Source, concat("result of ", counted(calls, "call"),
                                                                      " of file(), templatefile() or the like")});
        for (const Side side : bothSides) {
            std::ranges::copy(fileReadersOf(*plans[side]), std::back_inserter(edited[side]));
        }
    }
    std::vector<std::string> setInOne;
    std::ranges::set_symmetric_difference(facts.left->ephemeralVariables, facts.right->ephemeralVariables,
                                          std::back_inserter(setInOne));
    for (const std::string& name : setInOne) {
        if (const Symbol* variable = plans.right->references().root().find(Symbol::Kind::Variable, name)) {
            edited.right.push_back(variable);
        }
    }
    result.altersEdits = areOfTwoStates(facts) || reachesUnseenValue(plans, edited);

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
