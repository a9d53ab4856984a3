#include "core/report/why_steps.h"

#include "core/report/review_summary.h"
#include "core/review/links.h"
#include "core/review/reason.h"
#include "core/wording/wording.h"

#include <algorithm>
#include <set>

namespace plandiff {
namespace {

bool saysWhy(const Note& note) {
    return note.say >= Say::PlanTime && note.say <= Say::BlockEditedAt;
}

void collectSteps(const Row& parent, std::vector<const Row*>& steps) {
    for (const Row& row : parent.children) {
        row.children.empty() ? steps.push_back(&row) : collectSteps(row, steps);
    }
}

/// The steps below `root` that lead to that resource, itself included. None if no chain does.
std::vector<const Row*> chainTo(const Row& root, const std::string& address) {
    std::vector<const Row*> all;
    collectSteps(root, all);
    std::vector<const Row*> chain;
    for (const Row* row : all) {
        const auto* link = std::get_if<StepStatement>(&row->reason->statement);
        chain.push_back(row);
        if (link != nullptr &&
            (link->address == address || std::ranges::count(link->alsoDestroyed, address, &Place::name) > 0)) {
            return chain;
        }
        if (link == nullptr || link->isLast) {
            chain.clear();
        }
    }
    return {};
}

/// What the group "Why" says of the resource. In the overview of a folder that group lies in the row of its unit.
void addCauses(const Rows& rows, const Row& resource, std::vector<WhyStep>& steps) {
    for (const Row& row : rows) {
        if (row.unit == resource.unit && std::ranges::count(addressesCausedBy(row), resource.address) > 0) {
            steps.push_back({labelOf(row), noteOf(row), row.id, true});
            for (const Row* link : chainTo(row, resource.address)) {
                steps.push_back({labelOf(*link), {}, link->targetId});
            }
        } else if (row.kind == RowKind::Group || row.kind == RowKind::Branch || row.summary) {
            addCauses(row.children, resource, steps);
        }
    }
}

/// The first row at or below `row` that says why it differs.
const Row* firstExplained(const Row& row) {
    if (std::ranges::any_of(row.notes, saysWhy)) {
        return &row;
    }
    for (const Row& child : row.children) {
        if (const Row* found = firstExplained(child)) {
            return found;
        }
    }
    return nullptr;
}

WhyStep stepFor(const Row& row) {
    const PerSide<MarkedText> cells = row.lines.empty() ? summariesOf(row) : PerSide<MarkedText>();
    std::vector<std::string> values{cells.left.text, cells.right.text};
    std::erase(values, "");
    std::vector<std::string> parts{join(values, "  │  "), std::string(row.forcesReplacement ? forcesReplacement : ""),
                                   noteOf(row)};
    std::erase(parts, "");
    return {placeInWords(row), join(parts, "; "), row.id};
}

const RootStatement* statementOfRoot(const Row& row) {
    return row.reason ? std::get_if<RootStatement>(&row.reason->statement) : nullptr;
}

/// A row says which variables it follows, but not which other cause it has, so each of those counts as possible.
void addPossibleCauses(const Row& row, std::span<const Row* const> roots, std::set<const Row*>& causes) {
    if (row.kind != RowKind::Attribute) {
        for (const Row& child : row.children) {
            addPossibleCauses(child, roots, causes);
        }
        return;
    }
    const auto follows = std::ranges::find(row.notes, Say::Follows, &Note::say);
    for (const std::string& name : follows != row.notes.end() ? follows->names : std::vector<std::string>()) {
        const auto variable = std::ranges::find_if(roots, [&](const Row* root) { return isCauseNamed(*root, name); });
        if (variable != roots.end()) {
            causes.insert(*variable);
        } else {
            causes.insert(roots.begin(), roots.end()); // it follows a resource, which may hand on any of them
        }
    }
    const bool onlyRepeats = onlyFollows(row.placing.joins);
    if (!onlyRepeats &&
        (follows == row.notes.end() || says(row, Say::EditedInCode) || says(row, Say::RestIsUnexplained))) {
        std::ranges::copy_if(roots, std::inserter(causes, causes.end()),
                             [](const Row* root) { return statementOfRoot(*root)->kind != CauseKind::Variable; });
    }
}

} // namespace

const Row* soleCauseOf(const Row& resource, std::span<const Row* const> roots) {
    if (roots.size() == 1) {
        return roots.front();
    }
    std::set<const Row*> causes;
    addPossibleCauses(resource, roots, causes);
    return causes.size() == 1 ? *causes.begin() : nullptr;
}

bool isCauseNamed(const Row& root, std::string_view variable) {
    const RootStatement* statement = statementOfRoot(root);
    return statement != nullptr && statement->kind == CauseKind::Variable &&
           std::ranges::count(statement->roots, variable, &RootStatement::Named::subject) > 0;
}

std::span<const std::string> addressesCausedBy(const Row& row) {
    const RootStatement* root = statementOfRoot(row);
    return root != nullptr ? std::span(root->addresses) : std::span<const std::string>();
}

bool startsChain(const Row& row) {
    const RootStatement* root = statementOfRoot(row);
    return root != nullptr && (!root->destroyed.empty() || !row.children.empty());
}

std::vector<WhyStep> whySteps(const Report& report, const Row& row) {
    std::vector<WhyStep> steps;
    // A resource can have several roots, of which only the notes on a value say which are that value's.
    if (isResource(row) && row.group != Group::Both) {
        addCauses(report.review, row, steps);
    }
    if (!steps.empty()) {
        steps.push_back(stepFor(row));
        return steps;
    }
    const auto isNew = [&](const Row* next) {
        return next != nullptr && std::ranges::count(steps, next->id, &WhyStep::rowId) == 0;
    };
    for (const Row* at = hasCells(row) && !row.isSame ? &row : nullptr; isNew(at);) {
        steps.push_back(stepFor(*at));
        const Row* explained = firstExplained(*at);
        if (explained != at) {
            at = explained;
            continue;
        }
        const auto follows = std::ranges::find(at->notes, Say::Follows, &Note::say);
        at = follows == at->notes.end() ? nullptr : rowNamed(report.review, row.unit, follows->names.front());
    }
    std::ranges::reverse(steps);
    if (!steps.empty()) {
        steps.front().isRoot = true;
    }
    return steps;
}

} // namespace plandiff
