#include "core/secrets/unplanned_literals.h"

#include "core/base/text.h"
#include "core/fingerprint/digest.h"
#include "core/plan/config_value.h"
#include "core/secrets/marks.h"

#include <algorithm>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace plandiff {
namespace {

/// The literals of one argument that no instance has shown yet.
class Pending {
public:
    Pending(const Block& block, std::string_view name, const ConfigValue& argument)
        : m_block(&block), m_root(placeOfKey(0, name)) {
        collect(argument, m_root);
    }

    bool empty() const { return m_literals.empty(); }

    void see(const PlanValue& item) { see(item, m_root); }

    void see(const PlanValue& item, std::uint64_t place) {
        if (item.isUnknown()) {
            m_unknown.insert(place);
        } else if (!item.isContainer() && !item.isEmpty()) {
            m_filled.insert(place);
            m_literals.erase(mixHash(place, hashText(scalarText(item.value()))));
            seeDigest(item.value().text(), place);
        }
        for (const std::string_view key : item.keys()) {
            see(item.member(key), placeOfKey(place, key));
        }
        for (const PlanValue& element : item.elements()) {
            see(element, place);
        }
    }

    /// Rules literals out, but says nothing of what this plan holds at their places.
    void seeElsewhere(const PlanValue& item) {
        auto filled = std::exchange(m_filled, {});
        auto unknown = std::exchange(m_unknown, {});
        see(item);
        m_filled = std::move(filled);
        m_unknown = std::move(unknown);
    }

    void report(const ConfigValue& written, std::uint64_t place, bool planned,
                std::vector<UnplannedLiteral>& result) const {
        planned = planned && !m_unknown.contains(place);
        if (!written.isOpaque() && m_literals.contains(mixHash(place, hashText(written.raw().text())))) {
            result.push_back({m_block, place, written.raw(), planned && !m_filled.contains(place)});
        }
        for (const auto& [key, child] : written.children()) {
            report(child, written.isObject() ? placeOfKey(place, key) : place, planned, result);
        }
    }

private:
    /// Providers plan the digest of a long script, to keep the state small. One of a single line may be of a password.
    void seeDigest(std::string_view planned, std::uint64_t place) {
        if (!mayBeDigest(planned)) {
            return;
        }
        for (const std::string_view script : std::exchange(m_scripts, {})) {
            for (std::string& digest : commonDigestsOf(script)) {
                m_scriptsByDigest.emplace(std::move(digest), script);
            }
        }
        if (const auto script = m_scriptsByDigest.find(planned); script != m_scriptsByDigest.end()) {
            m_literals.erase(mixHash(place, hashText(script->second)));
        }
    }

    void collect(const ConfigValue& written, std::uint64_t place) {
        if (!written.isOpaque() && !written.raw().text().empty()) {
            m_literals.insert(mixHash(place, hashText(written.raw().text())));
            if (contains(trimmed(written.raw().text()), "\n")) {
                m_scripts.push_back(written.raw().text());
            }
        }
        for (const auto& [key, child] : written.children()) {
            collect(child, written.isObject() ? placeOfKey(place, key) : place);
        }
    }

    const Block* m_block;
    std::uint64_t m_root;
    std::unordered_set<std::uint64_t> m_literals;
    std::vector<std::string_view> m_scripts; ///< the literals of several lines, until a digest turns up
    std::unordered_map<std::string, std::string_view, TextHash, std::equal_to<>> m_scriptsByDigest;
    std::unordered_set<std::uint64_t> m_filled;
    std::unordered_set<std::uint64_t> m_unknown;
};

/// By the address of their block.
std::unordered_map<std::string, std::vector<PlanValue>> dataSourceValues(const Plan& plan) {
    std::unordered_map<std::string, std::vector<PlanValue>> values;
    for (const auto& [address, resource] : plan.dataSources()) {
        values[plan.configuration().find(address).address()].emplace_back(resource.values());
    }
    return values;
}

} // namespace

std::vector<UnplannedLiteral> findUnplannedLiterals(const Plan& plan, std::span<const Plan* const> plans) {
    std::vector<UnplannedLiteral> result;
    std::optional<std::unordered_map<std::string, std::vector<PlanValue>>> dataSources;
    for (const Block& block : plan.blocks()) {
        const bool plansAny = std::ranges::any_of(
            block.instances, [](const ResourceChange* entry) { return entry->change.after().isObject(); });
        std::span<const PlanValue> read;
        if (block.config.isData()) {
            if (!dataSources) {
                dataSources = dataSourceValues(plan);
            }
            read = (*dataSources)[block.config.address()];
        }
        for (const auto& [name, argument] : ConfigValue::arguments(block.config).children()) {
            const bool plainlyPlanned =
                !block.instances.empty() &&
                json::equal(argument.raw(), block.instances.front()->change.after().member(name).value());
            if (argument.isOpaque() || plainlyPlanned) {
                continue;
            }
            Pending pending(block, name, argument);
            for (std::size_t i = 0; i < block.instances.size() && !pending.empty(); ++i) {
                const ResourceChange* own = block.instances[i];
                pending.see(own->change.after().member(name));
                for (const Plan* any : plans) {
                    if (const ResourceChange* entry = pending.empty() ? nullptr : any->changes().find(own->address)) {
                        pending.seeElsewhere(entry->change.before().member(name));
                        pending.seeElsewhere(entry->change.after().member(name));
                    }
                }
            }
            for (std::size_t i = 0; i < read.size() && !pending.empty(); ++i) {
                pending.see(read[i].member(name));
            }
            if (!pending.empty()) {
                pending.report(argument, placeOfKey(0, name), plansAny || !read.empty(), result);
            }
        }
    }
    return result;
}

} // namespace plandiff
