#include "core/compare/source_edits.h"

#include "core/base/text.h"
#include "core/plan/address.h"

#include <algorithm>
#include <utility>

namespace plandiff {
namespace {

struct ItemKey {
    std::string_view module;
    std::string_view owner;
    bool isResource = false;
    std::string_view variant;
    std::string_view name;

    auto operator<=>(const ItemKey&) const = default;
};

/// All items of one key, such as a block's provisioners, in the order in which they are written.
struct ItemRun {
    std::vector<const SourceItem*> items;
    const Symbol* symbol = nullptr; ///< null for what is in no block

    bool readsAs(const ItemRun& other) const {
        return std::ranges::equal(items, other.items, {}, &SourceItem::essence, &SourceItem::essence);
    }

    SourceItem joined() const {
        SourceItem all = *items.front();
        for (const SourceItem* item : std::span(items).subspan(1)) {
            all.lines.insert(all.lines.end(), item->lines.begin(), item->lines.end());
        }
        return all;
    }
};

using ItemRuns = std::map<ItemKey, PerSide<ItemRun>>;

/// From a module of `own` to each module that only `other` has and that is read from the same folder, as after a call
/// is renamed or repeated. Those files have not come or gone, and may have been edited.
using StandIns = std::multimap<std::string_view, std::string_view>;

StandIns standInsOf(const SavedFacts& own, const SavedFacts& other) {
    const auto folderOf = [](const SourceFile& file) {
        return std::string_view(file.path).substr(0, file.path.rfind('/') + 1);
    };
    std::set<std::string_view> known;
    std::map<std::string_view, std::string_view> modulesByFolder;
    for (const SourceFile& file : own.files) {
        known.insert(file.module);
        modulesByFolder.emplace(folderOf(file), file.module);
    }
    StandIns standIns;
    for (const SourceFile& file : other.files) {
        if (const auto twin = modulesByFolder.find(folderOf(file));
            twin != modulesByFolder.end() && known.insert(file.module).second) {
            standIns.emplace(twin->second, file.module);
        }
    }
    return standIns;
}

void addRuns(const ReferenceGraph& graph, const StandIns& standIns, Side side, ItemRuns& runs) {
    const auto add = [&](const SourceItem& item, const Symbol* symbol) {
        const auto addTo = [&](std::string_view module) {
            ItemRun& run = runs[{module, item.owner, item.isResource, item.variant, item.name}][side];
            run.items.push_back(&item);
            run.symbol = symbol;
        };
        if (item.essence.empty()) {
            return;
        }
        addTo(item.module);
        for (auto [standIn, end] = standIns.equal_range(item.module); standIn != end; ++standIn) {
            addTo(standIn->second);
        }
    };
    for (const Symbol& symbol : graph.symbols()) {
        for (const SourceItem* item : symbol.sources) {
            add(*item, &symbol);
        }
    }
    for (const SourceItem* item : graph.unreadSources()) {
        add(*item, nullptr);
    }
}

/// Through locals, variables and outputs, as far as the first resource.
std::vector<const Symbol*> reachedFrom(std::span<const Symbol* const> from) {
    return downstreamOf(from, [](const Symbol& symbol) {
        const Symbol::Kind block = symbol.block().kind;
        return symbol.kind == Symbol::Kind::Repetition ||
               (block != Symbol::Kind::Resource && block != Symbol::Kind::Provider &&
                symbol.kind != Symbol::Kind::DependsOn);
    });
}

bool isOfResource(const Symbol& symbol) {
    return symbol.owner != nullptr && symbol.owner->kind == Symbol::Kind::Resource;
}

BlockArgument argumentOf(const Symbol& part) {
    return {part.address(), std::string(part.name)};
}

std::size_t firstDifferingLine(const SourceItem& item, const std::optional<SourceItem>& other) {
    const auto readsAlike = [](const SourceLine& a, const SourceLine& b) {
        return std::ranges::equal(a.pieces, b.pieces, {}, &SourceLine::Piece::text, &SourceLine::Piece::text);
    };
    const auto line = other ? std::ranges::mismatch(item.lines, other->lines, readsAlike).in1 : item.lines.begin();
    return (line == item.lines.end() ? item.lines.back() : *line).number;
}

class EditFinder {
public:
    explicit EditFinder(const PlanPair& plans) {
        for (const Side side : bothSides) {
            addRuns(plans[side]->references(), standInsOf(*plans[side]->saved(), *plans[opposite(side)]->saved()), side,
                    m_runs);
        }
    }

    /// Returns the paths of the files that hold the edits.
    std::set<std::string_view> addEditsTo(SourceEdits& result) {
        std::set<std::string_view> paths;
        for (const auto& [key, runs] : m_runs) {
            if (runs.left.readsAs(runs.right)) {
                continue;
            }
            for (const Side side : bothSides) {
                if (runs[side].symbol != nullptr) {
                    result.edited[side].push_back(runs[side].symbol);
                }
                for (const SourceItem* item : runs[side].items) {
                    paths.insert(item->path);
                }
            }
            if (!comesWithItsBlock(key)) {
                add(key, runs);
            }
        }
        for (auto& [place, edit] : m_edits) {
            result.edits.push_back(std::move(edit));
        }
        return paths;
    }

private:
    bool comesWithItsBlock(ItemKey key) const {
        const bool isHead = std::exchange(key.name, {}).empty();
        const auto heads = m_runs.find(key);
        // An empty `terraform` block has a first line of its own, which says nothing of the others.
        return !isHead && key.owner != "terraform" && heads != m_runs.end() &&
               heads->second.left.items.empty() != heads->second.right.items.empty();
    }

    void add(const ItemKey& key, const PerSide<ItemRun>& runs) {
        const Side side = runs.right.items.empty() ? Side::Left : Side::Right;
        SourceItem item = runs[side].joined();
        const ItemRun& otherRun = runs[opposite(side)];
        std::optional<SourceItem> other = otherRun.items.empty() ? std::nullopt : std::optional(otherRun.joined());
        const std::size_t line = firstDifferingLine(item, other);
        // A module that is called twice is in the plan twice.
        SourceEdit& edit = m_edits[{item.path, line, key.owner, key.variant, key.name}];
        edit.path = item.path;
        edit.line = line;
        edit.items[side] = std::move(item);
        edit.items[opposite(side)] = std::move(other);
        // An upgraded module has thousands of edits, which nobody follows one by one.
        constexpr std::size_t mostSteps = 200'000;
        if (runs[side].symbol != nullptr && m_steps < mostSteps) {
            for (const Symbol* reached : reachedFrom({&runs[side].symbol, 1})) {
                ++m_steps;
                if (isOfResource(*reached)) {
                    edit.feeds.insert(argumentOf(*reached));
                }
            }
        }
    }

    ItemRuns m_runs;
    std::map<std::tuple<std::string, std::size_t, std::string_view, std::string_view, std::string_view>, SourceEdit>
        m_edits;
    std::size_t m_steps = 0;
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

SourceEdits compareSources(const PlanPair& plans) {
    SourceEdits result;
    const auto isSameFile = [](const SourceFile& a, const SourceFile& b) {
        return a.module == b.module && a.path == b.path && a.text == b.text;
    };
    if (std::ranges::equal(plans.left->saved()->files, plans.right->saved()->files, isSameFile)) {
        return result;
    }
    const std::set<std::string_view> editedFiles = EditFinder(plans).addEditsTo(result);

    // Every other token is in some item, so a file that differs and has no edit differs in its layout alone.
    std::map<std::string_view, PerSide<std::optional<std::string_view>>> texts;
    for (const Side side : bothSides) {
        for (const SourceFile& file : plans[side]->saved()->files) {
            texts[file.path][side] = file.text;
        }
    }
    for (const auto& [path, own] : texts) {
        if (own.left != own.right && !editedFiles.contains(path)) {
            result.edits.push_back({.path = std::string(path)});
        }
    }
    return result;
}

} // namespace plandiff
