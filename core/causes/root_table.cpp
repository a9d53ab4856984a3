#include "core/causes/root_table.h"

#include "core/base/text.h"
#include "core/compare/upgrade.h"
#include "core/plan/provider.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {
namespace {

std::vector<std::pair<const SourceItem*, const SourceLine*>> linesOf(const Symbol* symbol) {
    std::vector<std::pair<const SourceItem*, const SourceLine*>> lines;
    for (const SourceItem* item :
         symbol != nullptr ? std::span(symbol->sources) : std::span<const SourceItem* const>()) {
        for (const SourceLine& line : item->lines) {
            lines.emplace_back(item, &line);
        }
    }
    return lines;
}

std::string codeOn(const SourceLine& line) {
    std::string code;
    for (const SourceLine::Piece& piece : line.pieces) {
        code += piece.kind == HclToken::Kind::Space ? "" : piece.text;
    }
    return code;
}

std::string_view textIn(const TextByName& table, const std::string& name) {
    const auto found = table.find(name);
    return found != table.end() ? std::string_view(found->second) : "";
}

/// As a saved plan names a module: `app.db`.
std::string savedKeyOf(const SymbolModule& module) {
    return module.parent->parent == nullptr ? std::string(module.call->name)
                                            : concat(savedKeyOf(*module.parent), ".", module.call->name);
}

} // namespace

SourceLocation locationOf(const Symbol& symbol, const Symbol* counterpart) {
    const auto lines = linesOf(&symbol);
    if (lines.empty()) {
        return {};
    }
    const auto code = [](const auto& line) { return codeOn(*line.second); };
    const auto others = linesOf(counterpart);
    const auto first = std::ranges::mismatch(lines, others, {}, code, code).in1;
    const auto& [item, line] = first != lines.end() ? *first : lines.back();
    return {item->path, line->number};
}

RootTable::RootTable(const Contrast& contrast, const Comparison& comparison) : m_contrast(contrast) {
    for (const Findings* findings : {&comparison.findings, &comparison.whollyExpected}) {
        for (const Finding& finding : *findings) {
            if (finding.topic == Topic::Variable || finding.topic == Topic::Drift) {
                m_findings.emplace(finding.name, &finding);
            }
        }
    }
}

RootIndex RootTable::add(RootCause root) {
    // A module that is called twice is in the plan twice, and an edit to its file is one edit.
    const std::string place = root.kind == CauseKind::Code && !root.location.file.empty()
                                  ? fmt::format("{}:{}", root.location.file, root.location.line)
                                  : root.subject;
    const std::string key =
        fmt::format("{} {} {} {}", static_cast<int>(root.kind), static_cast<int>(root.basis), place, root.argument);
    const auto [position, isNew] = m_positions.try_emplace(key, m_roots.size());
    if (isNew) {
        const auto finding = m_findings.find(root.subject);
        root.finding = finding != m_findings.end() && root.kind != CauseKind::Code ? finding->second : nullptr;
        m_roots.push_back(std::move(root));
    }
    return position->second;
}

RootIndex RootTable::variable(const Influence& variable) {
    return add({.kind = CauseKind::Variable,
                .subject = concat("var.", variable.name),
                .location = variable.symbol != nullptr ? locationOf(*variable.symbol) : SourceLocation()});
}

std::optional<RootIndex> RootTable::moduleVersion(const Symbol& symbol) {
    const auto [known, isNew] = m_ofModules.try_emplace(symbol.module);
    if (!isNew) {
        return known->second;
    }
    std::optional<RootCause> outermost;
    for (const SymbolModule* module = symbol.module; module->parent != nullptr && !m_contrast.isWithinOnePlan();
         module = module->parent) {
        const PerSide<const Symbol*> calls = m_contrast.bothOf(*module->call);
        if (calls.left == nullptr || calls.right == nullptr) {
            continue;
        }
        const auto read = [&](std::string_view member, const TextByName SavedFacts::* table) {
            return perSide([&](Side side) {
                return m_contrast.seesSources() ? textIn(m_contrast.plans()[side]->saved()->*table, savedKeyOf(*module))
                                                : calls[side]->raw[member].text();
            });
        };
        const PerSide<std::string_view> versions = read("version_constraint", &SavedFacts::moduleVersions);
        const PerSide<std::string_view> sources = read("source", &SavedFacts::moduleSources);
        if (versions.left != versions.right || sources.left != sources.right) {
            const std::string_view setting = versions.left != versions.right ? "version" : "source";
            const Symbol* written = calls.right->part(setting);
            outermost = {.kind = CauseKind::Code,
                         .basis = CauseBasis::ModuleVersion,
                         .subject = module->call->address(),
                         .argument = setting,
                         .location = locationOf(written != nullptr ? *written : *calls.right),
                         .versions = versions};
        }
    }
    return known->second = outermost ? std::optional(add(std::move(*outermost))) : std::nullopt;
}

RootIndex RootTable::code(const Symbol& symbol) {
    const auto [known, isNew] = m_ofSymbols.try_emplace(&symbol);
    if (!isNew) {
        return known->second;
    }
    if (const std::optional<RootIndex> version = moduleVersion(symbol)) {
        return known->second = *version;
    }
    RootCause root{.kind = CauseKind::Code,
                   .basis = m_contrast.isWithinOnePlan() ? CauseBasis::Configured : CauseBasis::Edited};
    const Symbol* named = &symbol;
    for (const Symbol* outer = &symbol.block(); outer != nullptr; outer = outer->module->call) {
        const auto isThere =
            each(m_contrast.bothOf(*outer), [](const Symbol* one) { return one != nullptr && one->isDefined(); });
        if (isThere.left != isThere.right) {
            named = outer;
            root.basis = isThere.right ? CauseBasis::Added : CauseBasis::Removed;
        }
    }
    const PerSide<const Symbol*> both = m_contrast.bothOf(*named);
    root.subject = named->address();
    root.argument = named->owner != nullptr ? named->name : "";
    root.location = both.right == nullptr ? locationOf(*named)
                                          : locationOf(*both.right, both.left != both.right ? both.left : nullptr);
    return known->second = add(std::move(root));
}

RootIndex RootTable::provider(const ResourceChange& entry, const PerSide<std::string_view>& versions) {
    const std::string_view source = entry.providerName();
    const RootIndex index =
        add({.kind = CauseKind::Provider, .subject = std::string(source.substr(source.rfind('/') + 1))});
    m_roots[index].versions = versions.left.empty() ? m_roots[index].versions : versions;
    return index;
}

std::optional<RootIndex> RootTable::upgrade(const Finding& resource) {
    if (m_contrast.isWithinOnePlan() || resource.entries.left == nullptr || resource.entries.right == nullptr) {
        return std::nullopt;
    }
    const std::optional<PerSide<std::string_view>> versions = upgradeOf(resource.entries, m_contrast.plans());
    const auto names = each(resource.entries, &ResourceChange::providerName);
    const bool isAnother = !isSameProvider(names.left, names.right) || resource.hostOnly;
    return versions || isAnother
               ? std::optional(provider(resource.entry(), versions.value_or(PerSide<std::string_view>())))
               : std::nullopt;
}

RootIndex RootTable::unexplained(CauseBasis basis, std::span<const std::string> suspects, std::string_view resource) {
    constexpr std::size_t mostSuspects = 32; // a report names a few
    const RootIndex index = add({.basis = basis});
    std::vector<std::string>& known = m_roots[index].suspects;
    m_roots[index].someHaveNoSuspect = m_roots[index].someHaveNoSuspect || suspects.empty();
    for (const std::string& suspect : suspects) {
        if (known.size() < mostSuspects && std::ranges::count(known, suspect) == 0) {
            known.push_back(suspect);
        }
        if (m_contrast.isWithinOnePlan()) {
            m_roots[index].suspectsByResource[std::string(resource)].push_back(suspect);
        }
    }
    return index;
}

} // namespace plandiff
