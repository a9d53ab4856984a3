#include "core/compare/source_edits.h"

#include "core/base/text.h"
#include "core/plan/address.h"

#include <algorithm>

namespace plandiff {
namespace {

using ItemKey = std::tuple<std::string, std::string, std::string>; ///< module, owner and name
using Items = std::map<ItemKey, SourceItem>;

Items itemsOf(const SavedFacts& facts) {
    Items items;
    for (const SourceFile& file : facts.files) {
        for (const SourceItem& item : outlineOf(file)) {
            const auto [known, isNew] = items.try_emplace({item.module, item.owner, item.name}, item);
            // Each `locals` has a first line, and how many there are means nothing.
            if (SourceItem& all = known->second; !isNew && !item.name.empty()) {
                all.lines.insert(all.lines.end(), item.lines.begin(), item.lines.end());
                all.references.insert(all.references.end(), item.references.begin(), item.references.end());
                all.essence += item.essence;
                all.hasOtherInputs |= item.hasOtherInputs;
            }
        }
    }
    return items;
}

BlockArgument argumentOf(const SourceItem& item) {
    return {
        concat(item.module.empty() ? "" : concat("module.", replaced(item.module, ".", ".module."), "."), item.owner),
        item.name};
}

/// Who uses what, by the module and the name that it is referred to by.
class Users {
public:
    explicit Users(const Items& items) {
        for (const auto& [key, item] : items) {
            for (const std::string& reference : item.references) {
                m_users.emplace(symbol(item.module, reference == "each" ? item.owner + " each" : reference), &item);
            }
        }
    }

    /// Through locals, variables and outputs, as far as the first resource.
    std::set<BlockArgument> reachedFrom(std::vector<const SourceItem*> open) const {
        std::set<const SourceItem*> seen(open.begin(), open.end());
        std::set<BlockArgument> reached;
        while (!open.empty()) {
            const SourceItem& item = *open.back();
            open.pop_back();
            if (item.isResource) {
                reached.insert(argumentOf(item));
            }
            for (auto [user, end] = m_users.equal_range(definedBy(item)); user != end; ++user) {
                if (seen.insert(user->second).second) {
                    open.push_back(user->second);
                }
            }
        }
        return reached;
    }

private:
    static std::string symbol(std::string_view module, std::string_view name) { return concat(module, "/", name); }

    static std::string definedBy(const SourceItem& item) {
        const std::string_view label = std::string_view(item.owner).substr(item.owner.find('.') + 1);
        if (item.owner == "local") {
            return symbol(item.module, "local." + item.name);
        }
        if (item.name == "for_each" || item.name == "count") {
            return symbol(item.module, item.owner + " each");
        }
        if (item.owner.starts_with("var.") && item.name == "default") {
            return symbol(item.module, item.owner);
        }
        if (item.owner.starts_with("module.")) {
            return symbol(calledModule(item.module, label), "var." + item.name);
        }
        const std::size_t dot = item.module.rfind('.');
        return item.owner.starts_with("output.") && item.name == "value"
                   ? symbol(item.module.substr(0, dot == std::string::npos ? 0 : dot),
                            concat("module.", item.module.substr(dot + 1), ".", label))
                   : "";
    }

    std::multimap<std::string, const SourceItem*> m_users;
};

std::size_t firstDifferingLine(const SourceItem& item, const SourceItem* other) {
    const auto readsAlike = [](const SourceLine& a, const SourceLine& b) {
        return std::ranges::equal(a.pieces, b.pieces, {}, &SourceLine::Piece::text, &SourceLine::Piece::text);
    };
    const auto line =
        other != nullptr ? std::ranges::mismatch(item.lines, other->lines, readsAlike).in1 : item.lines.begin();
    return (line == item.lines.end() ? item.lines.back() : *line).number;
}

class EditFinder {
public:
    explicit EditFinder(const PerSide<Items>& items) : m_items(items), m_users{Users(items.left), Users(items.right)} {}

    void add(const ItemKey& key) {
        const auto find = [&](const ItemKey& wanted) {
            return each(m_items,
                        [&](const Items& items) { return items.contains(wanted) ? &items.at(wanted) : nullptr; });
        };
        const PerSide<const SourceItem*> items = find(key);
        const auto& [module, owner, name] = key;
        const PerSide<const SourceItem*> heads = find({module, owner, ""});
        const bool comesWithItsBlock = !name.empty() && (heads.left == nullptr) != (heads.right == nullptr);
        const bool isInBoth = items.left != nullptr && items.right != nullptr;
        if ((isInBoth && items.left->essence == items.right->essence) ||
            (owner == "local" ? name.empty() : comesWithItsBlock)) {
            return;
        }
        const Side side = items.right != nullptr ? Side::Right : Side::Left;
        const SourceItem& item = *items[side];
        // A module that is called twice is in the plan twice.
        const auto [known, isNew] =
            m_edits.try_emplace({item.path, firstDifferingLine(item, items[opposite(side)]), owner, name});
        SourceEdit& edit = known->second;
        if (isNew) {
            edit = {
                each(items, [](const SourceItem* own) { return own != nullptr ? std::optional(*own) : std::nullopt; }),
                item.path, std::get<1>(known->first)};
        }
        constexpr std::size_t mostTraced = 500; // an upgraded module has thousands, which nobody follows one by one
        if (m_edits.size() <= mostTraced) {
            edit.feeds.merge(m_users[side].reachedFrom({&item}));
        }
    }

    std::vector<SourceEdit> finish() {
        std::vector<SourceEdit> edits;
        edits.reserve(m_edits.size());
        for (auto& [key, edit] : m_edits) {
            edits.push_back(std::move(edit));
        }
        return edits;
    }

    std::set<BlockArgument> selfContained() const {
        std::set<BlockArgument> arguments;
        std::vector<const SourceItem*> open;
        for (const auto& [key, item] : m_items.right) {
            if (item.owner.empty()) {
                return {};
            } // what a .tf.json file declares is not known
            if (item.isResource) {
                arguments.insert(argumentOf(item));
            }
            if (item.hasOtherInputs) {
                open.push_back(&item);
            }
        }
        std::ranges::for_each(m_users.right.reachedFrom(open),
                              [&](const BlockArgument& argument) { arguments.erase(argument); });
        return arguments;
    }

private:
    const PerSide<Items>& m_items;
    PerSide<Users> m_users;
    std::map<std::tuple<std::string, std::size_t, std::string, std::string>, SourceEdit> m_edits;
};

} // namespace

std::string blockAddressOf(std::string_view address) {
    const Address parsed = parseAddress(address).value_or(Address());
    std::string block;
    for (const AddressStep& step : parsed.modules) {
        block += concat("module.", step.name, ".");
    }
    return concat(block, parsed.resource);
}

std::string SourceEdit::name() const {
    if (!items.left && !items.right) {
        return {};
    }
    const SourceItem& item = items.right ? *items.right : *items.left;
    return item.owner.empty()
               ? ""
               : concat(item.owner, item.name.empty() ? "" : (item.owner == "local" ? "." : " "), item.name);
}

SourceEdits compareSources(const PerSide<const SavedFacts*>& facts) {
    const PerSide<Items> items{itemsOf(*facts.left), itemsOf(*facts.right)};
    EditFinder finder(items);
    for (const Side side : bothSides) {
        for (const auto& [key, item] : items[side]) {
            if (side == Side::Right || !items.right.contains(key)) {
                finder.add(key);
            }
        }
    }
    SourceEdits result{finder.finish(), finder.selfContained()};

    // Whatever the outline has missed is still a difference.
    std::map<std::string_view, PerSide<std::optional<std::string_view>>> texts;
    for (const Side side : bothSides) {
        for (const SourceFile& file : facts[side]->files) {
            texts[file.path][side] = file.text;
        }
    }
    std::set<std::string> edited;
    for (const SourceEdit& edit : result.edits) {
        for (const Side side : bothSides) {
            edited.insert(edit.items[side] ? edit.items[side]->path : "");
        }
    }
    for (const auto& [path, own] : texts) {
        if (own.left != own.right && !edited.contains(std::string(path))) {
            result.edits.push_back({.path = std::string(path)});
        }
    }
    return result;
}

} // namespace plandiff
