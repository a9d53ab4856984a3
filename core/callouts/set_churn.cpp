// `set-churn`: an update deletes an element and creates one that differs from it in nothing that the user wrote.
#include "core/base/text.h"
#include "core/callouts/detectors.h"
#include "core/plan/alignment.h"
#include "core/plan/likeness.h"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include <fmt/format.h>

namespace plandiff {
namespace {

// Each look-up reads the whole written collection.
constexpr std::size_t mostLookUps = 50;

enum class Noise { Unknown, NullOrEmpty, Unwritten };

/// Collects the ways in which two elements differ, and notices if one of them is a real edit.
class NoiseFinder {
public:
    void compare(const Transition& values, const Path& path) {
        if (m_real || !values.changes()) {
            return;
        }
        if (values.after.isUnknown()) {
            found.emplace_back(Noise::Unknown, path);
        } else if (values.before.isEmpty() && values.after.isEmpty()) {
            found.emplace_back(Noise::NullOrEmpty, path);
        } else if (values.before.value().isNull() || values.after.value().isNull()) {
            found.emplace_back(Noise::Unwritten, path);
        } else if (values.before.isObject() && values.after.isObject()) {
            for (const std::string_view key : keysOfAny({values.before, values.after})) {
                compare(values.member(key), withStep(path, std::string(key)));
            }
        } else if (values.before.isArray() && values.after.isArray()) {
            compareElements(values, path);
        } else {
            m_real = true;
        }
    }

    bool isReal() const { return m_real; }
    bool onlyNoise() const { return !m_real && !found.empty(); }

    std::vector<std::pair<Noise, Path>> found;

private:
    void compareElements(const Transition& values, const Path& path) {
        const std::vector<PlanValue> before = values.before.elements();
        const std::vector<PlanValue> after = values.after.elements();
        for (const ElementPair& pair : align(before, after).pairs) {
            m_real = m_real || !pair.first || !pair.second;
            if (!m_real) {
                compare({before[*pair.first], after[*pair.second]}, withStep(path, *pair.first));
            }
        }
    }

    bool m_real = false;
};

bool mayWrite(const ConfigValue& written, std::span<const PathStep> path) {
    if (path.empty() || written.isOpaque() || !written.raw().isSet()) {
        return written.raw().isSet();
    }
    if (const auto* key = std::get_if<std::string>(&path.front())) {
        return mayWrite(written.member(*key), path.subspan(1));
    }
    return std::ranges::any_of(written.children(),
                               [&](const auto& child) { return mayWrite(child.second, path.subspan(1)); });
}

/// Terraform writes a set of objects sorted by their members. False if `array` plainly is not.
bool mayBeInSetOrder(json::Value array) {
    for (std::size_t i = 1; i < array.size(); ++i) {
        const json::Value previous = array.at(i - 1);
        const json::Value element = array.at(i);
        const auto differing = std::ranges::find_if(
            element, [&](json::Value member) { return !json::equal(previous[member.key()], member); });
        if (differing == element.end() || !(*differing).isString() || !previous[(*differing).key()].isString()) {
            continue;
        }
        // The order is that of the quoted strings, so stay clear of prefixes and of what would be escaped.
        const std::string_view first = previous[(*differing).key()].text();
        const std::string_view second = (*differing).text();
        if (const auto [a, b] = std::ranges::mismatch(first, second);
            a != first.end() && b != second.end() && isAlphanumeric(*a) && isAlphanumeric(*b) && *a > *b) {
            return false;
        }
    }
    return true;
}

class ChurnFinder {
public:
    ChurnFinder(const Evidence& evidence, Side side, const Edited& edited)
        : m_side(side), m_edited(edited),
          m_blocks(
              perSide([&](Side which) { return evidence.plans[which]->configuration().find(edited.entry->address); })) {
        for (const ElementEdit& edit : edited.edits) {
            if (!edit.partner.exists()) {
                m_resized.insert(edit.place);
            }
        }
    }

    /// What differs, if `deleted` churns. Ask about the inner elements first.
    std::optional<std::pair<Noise, Path>> examine(const ElementEdit& deleted) {
        if (deleted.created) {
            return std::nullopt;
        }
        NoiseFinder noise;
        const bool holdsRealEdit = m_holdRealEdits.contains(deleted.self);
        if (!holdsRealEdit && deleted.element.isObject() && deleted.partner.isObject()) {
            noise.compare({deleted.element, deleted.partner}, {});
        }
        if ((holdsRealEdit || noise.isReal()) && deleted.parent) {
            m_holdRealEdits.insert(*deleted.parent);
        }
        if (!noise.onlyNoise() || !mayBeSet(deleted) ||
            Features(deleted.element).likeness(Features(deleted.partner)) == 0) {
            return std::nullopt;
        }
        for (const auto& [kind, path] : noise.found) {
            if (kind == Noise::Unwritten && !isUnwritten(deleted, path)) {
                return std::nullopt;
            }
        }
        // Beside a real edit, old providers always swap null and empty, and a list's ids shift. Neither is a fault.
        const auto cause = std::ranges::max_element(noise.found, {}, &std::pair<Noise, Path>::first);
        const bool isKnownSet = deleted.collection.shape() == SchemaType::Shape::Set;
        if (cause->first == Noise::NullOrEmpty ? isReallyEdited(deleted.place)
                                               : m_resized.contains(deleted.place) && !isKnownSet) {
            return std::nullopt;
        }
        return *cause;
    }

    /// Whether the configuration is known to write that member of the element already.
    bool isWritten(const ElementEdit& deleted, const Path& path) const {
        const std::vector<ConfigValue> written =
            writtenElements(writtenCollections(m_blocks[m_side], m_edited.edits, deleted), deleted.partner);
        return std::ranges::any_of(
            written, [&](const ConfigValue& element) { return !element.isOpaque() && mayWrite(element, path); });
    }

private:
    bool isReallyEdited(std::uint64_t place) {
        // Found on demand, since it reads a deep value again at each of its levels.
        if (!m_reallyEdited) {
            m_reallyEdited.emplace();
            for (const ElementEdit& edit : m_edited.edits) {
                if (!edit.partner.exists() || !looksAlike(edit.element, edit.partner)) {
                    m_reallyEdited->insert(edit.place);
                }
            }
        }
        return m_reallyEdited->contains(place);
    }

    bool mayBeSet(const ElementEdit& edit) {
        if (edit.collection.shape() != SchemaType::Shape::Unknown) {
            return edit.collection.shape() == SchemaType::Shape::Set;
        }
        if (std::max(edit.whole.before.value().size(), edit.whole.after.value().size()) > 1) {
            const auto [answer, isNew] = m_inSetOrder.try_emplace(edit.place);
            if (isNew) {
                answer->second = mayBeInSetOrder(edit.whole.before.value());
            }
            return answer->second;
        }
        // A lone block, such as `metadata`, is nearly always a list of at most one.
        const auto [answer, isNew] = m_isWrittenAsValue.try_emplace(placeOf(edit.path));
        if (isNew) {
            const std::vector<ConfigValue> written = writtenCollections(m_blocks[m_side], m_edited.edits, edit);
            answer->second = !written.empty() && !written.front().isBlock();
        }
        return answer->second;
    }

    bool isUnwritten(const ElementEdit& deleted, const Path& path) {
        if (++m_lookUps > mostLookUps) {
            return false;
        }
        // The other plan's configuration counts too: if it wrote the value, the user has removed it.
        bool seen = false;
        for (const Side side : bothSides) {
            const std::vector<ConfigValue> collections = writtenCollections(m_blocks[side], m_edited.edits, deleted);
            for (const PlanValue& element : {deleted.element, deleted.partner}) {
                for (const ConfigValue& written : writtenElements(collections, element)) {
                    seen = seen || side == m_side;
                    if (mayWrite(written, path)) {
                        return false;
                    }
                }
            }
        }
        return seen;
    }

    Side m_side;
    const Edited& m_edited;
    PerSide<ConfigResource> m_blocks;
    std::set<std::uint64_t> m_resized; ///< the collections that really gain or lose an element
    std::optional<std::set<std::uint64_t>> m_reallyEdited;
    std::map<std::uint64_t, bool> m_inSetOrder;
    std::unordered_map<std::uint64_t, bool> m_isWrittenAsValue;
    std::set<std::size_t> m_holdRealEdits;
    std::size_t m_lookUps = 0;
};

Callout churn(std::string_view address, const ElementEdit& deleted, Noise noise, const Path& within, bool isWritten) {
    Callout callout{
        .kind = CalloutKind::SetChurn, .certain = true, .address = std::string(address), .path = deleted.path};
    Path full = withStep(deleted.path, std::size_t{0});
    full.insert(full.end(), within.begin(), within.end());
    while (std::holds_alternative<std::size_t>(full.back())) {
        full.pop_back();
    }
    const KeyAt key{full};
    // Without a schema, a plan does not say whether an array is a set.
    const bool isKnownSet = deleted.collection.shape() == SchemaType::Shape::Set;
    callout.evidence = {isKnownSet ? "An update deletes elements of " : "An update plans elements of ", deleted.path,
                        isKnownSet ? " and creates them again, only because " : " anew, only because ", key};
    callout.cause = {isKnownSet ? "An element of a set is known by its whole value, so "
                                : "If this is a set, an element is known by its whole value, so "};
    switch (noise) {
    case Noise::Unknown:
        callout.evidence.emplace_back(" turns unknown.");
        callout.cause.emplace_back("one that is partly unknown counts as new.");
        callout.cure = {"If ", key,
                        " is computed, the provider should keep it (UseStateForUnknown). If it refers to another "
                        "resource, it may still turn out the same."};
        break;
    case Noise::NullOrEmpty:
        callout.evidence.emplace_back(" is null in one and empty in the other.");
        callout.cause.emplace_back("it counts as new when the provider reads null back as empty, or the reverse.");
        callout.cure = {isWritten ? "Leave " : "Write ", key,
                        isWritten ? " out of the configuration."
                                  : " in the configuration as the provider reads it back.",
                        " In the provider, keep null and empty as configured."};
        break;
    case Noise::Unwritten:
        callout.evidence.emplace_back(", which the configuration does not write, is null in one of them.");
        callout.cause.emplace_back("it counts as new when the provider plans one default and reads back another.");
        callout.cure = {"Write ", key, " in the configuration. In the provider, read back the value that was planned."};
        break;
    }
    return callout;
}

} // namespace

void findSetChurn(const Evidence& evidence, CalloutList& callouts) {
    std::map<std::pair<std::string_view, std::uint64_t>, std::size_t> positions;
    for (const Side side : evidence.sides()) {
        for (const Edited& edited : evidence.edited[side]) {
            // The values of terraform_data are the user's own, and no provider plans them.
            if (edited.entry->change.action() != Action::Update || edited.entry->type() == "terraform_data") {
                continue;
            }
            ChurnFinder finder(evidence, side, edited);
            std::set<std::size_t> enclosing;
            for (auto edit = edited.edits.rbegin(); edit != edited.edits.rend(); ++edit) {
                const auto noise = enclosing.contains(edit->self) ? std::nullopt : finder.examine(*edit);
                if (!noise) {
                    continue;
                }
                std::optional<std::size_t> parent = edit->parent;
                while (parent && enclosing.insert(*parent).second) {
                    parent = edited.edits[*parent].parent;
                }
                const auto [position, isNew] =
                    positions.try_emplace({edited.entry->address, edit->place}, callouts.size());
                if (isNew) {
                    callouts.push_back(churn(edited.entry->address, *edit, noise->first, noise->second,
                                             finder.isWritten(*edit, noise->second)));
                    callouts.back().topic = fmt::format("{} {} {}", edited.entry->type(), formatPath(edit->path),
                                                        formatPath(noise->second));
                }
                callouts[position->second].cells[side] = "plans unedited elements anew";
            }
        }
    }
}

} // namespace plandiff
