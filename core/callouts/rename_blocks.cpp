#include "core/callouts/rename_blocks.h"

#include "core/base/text.h"
#include "core/compare/source_edits.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

std::string_view upToEndOf(std::string_view address, std::string_view part) {
    return address.substr(0, static_cast<std::size_t>(part.data() - address.data()) + part.size());
}

/// `module.a` and `module.b`, for `module.a["x"].t.n` and `module.b["x"].t.n`. Nothing if more than a module differs.
std::optional<std::pair<std::string_view, std::string_view>> renamedModules(std::string_view from,
                                                                            std::string_view to) {
    const std::optional<Address> old = parseAddress(from);
    const std::optional<Address> fresh = parseAddress(to);
    if (!old || !fresh || old->resource != fresh->resource || old->key != fresh->key) {
        return std::nullopt;
    }
    const auto isSame = [](const AddressStep& a, const AddressStep& b) { return a.name == b.name && a.key == b.key; };
    const auto [last, newLast] = std::mismatch(old->modules.rbegin(), old->modules.rend(), fresh->modules.rbegin(),
                                               fresh->modules.rend(), isSame);
    if (last == old->modules.rend() || newLast == fresh->modules.rend()) {
        return std::nullopt;
    }
    const auto spelt = [&, keysDiffer = last->key != newLast->key](std::string_view address, const AddressStep& step) {
        const std::string_view name = upToEndOf(address, step.name);
        return keysDiffer && !step.key.empty() ? address.substr(0, name.size() + step.key.size() + 2) : name;
    };
    return std::pair(spelt(from, *last), spelt(to, *newLast));
}

/// The addresses of the modules that `address` lies in, each with and without its key.
std::vector<std::string_view> modulesAround(std::string_view address) {
    std::vector<std::string_view> modules;
    for (const AddressStep& step : parseAddress(address).value_or(Address()).modules) {
        modules.push_back(upToEndOf(address, step.name));
        if (!step.key.empty()) {
            modules.push_back(address.substr(0, modules.back().size() + step.key.size() + 2));
        }
    }
    return modules;
}

} // namespace

RenameBlocks::RenameBlocks(const std::vector<Rename>& renames, const Plan& plan) {
    for (const Rename& rename : renames) {
        if (const auto modules = rename.isClear()
                                     ? renamedModules(rename.from.front()->address, rename.to.front()->address)
                                     : std::nullopt) {
            m_modules.insert(*modules);
        }
    }
    if (m_modules.empty()) {
        return;
    }
    // A module moves whole only if nothing in it stays or goes elsewhere. Terraform refuses a move to one that exists.
    std::set<std::string_view> inUse;
    std::set<std::string_view> stored;
    for (const ResourceChange& entry : plan.changes()) {
        for (const std::string_view module :
             entry.isData() ? std::vector<std::string_view>() : modulesAround(entry.address)) {
            if (entry.change.action() != Action::Delete) {
                inUse.insert(module);
            }
            if (entry.change.action() != Action::Create) {
                stored.insert(module);
            }
        }
    }
    for (const Rename& rename : renames) {
        const std::string_view from = rename.from.front()->address;
        for (const std::string_view module : rename.isClear() ? modulesAround(from) : std::vector<std::string_view>()) {
            const auto whole = m_modules.find(module);
            if (whole != m_modules.end() &&
                rename.to.front()->address != concat(whole->second, from.substr(module.size()))) {
                inUse.insert(module);
            }
        }
    }
    std::map<std::string_view, std::size_t> arrivals;
    for (const auto& [from, to] : m_modules) {
        ++arrivals[to];
    }
    std::erase_if(m_modules, [&](const auto& modules) {
        return inUse.contains(modules.first) || stored.contains(modules.second) || arrivals[modules.second] > 1;
    });
}

std::vector<SuggestedBlock> RenameBlocks::of(const ResourceChange& from, const ResourceChange& to) const {
    // Few providers let an object move to another type.
    if (from.type() != to.type()) {
        const PlanValue id = from.change.before().member("id");
        return {{SuggestedBlock::Kind::Removed, blockAddressOf(from.address)},
                {SuggestedBlock::Kind::Import,
                 {},
                 std::string(to.address),
                 QuotedText{from.address, {"id"}, id, id.value().text()}}};
    }
    for (const std::string_view module :
         m_modules.empty() ? std::vector<std::string_view>() : modulesAround(from.address)) {
        if (const auto whole = m_modules.find(module); whole != m_modules.end()) {
            return {{SuggestedBlock::Kind::Moved, std::string(whole->first), std::string(whole->second)}};
        }
    }
    return {{SuggestedBlock::Kind::Moved, std::string(from.address), std::string(to.address)}};
}

} // namespace plandiff
