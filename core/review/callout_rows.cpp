#include "core/review/callout_rows.h"

#include "core/base/unicode.h"
#include "core/review/masked_advice.h"
#include "core/review/targets.h"

#include <map>
#include <set>

namespace plandiff {
namespace {

/// Marks each element that one plan deletes and the other creates. False if no row shows one.
bool markCrossings(const std::vector<Row*>& values, const Row& callout) {
    bool found = false;
    for (Row* row : values) {
        const bool isInIt = row->path.size() == callout.path.size() + 1 &&
                            std::equal(callout.path.begin(), callout.path.end(), row->path.begin());
        for (const Side side : bothSides) {
            const Cell& own = row->cells[side];
            Cell& other = row->cells[opposite(side)];
            if (isInIt && own.changes && own.after && own.after->kind == ShownValue::Kind::Absent && other.after &&
                other.after->isSet() && (!other.before || !other.before->isSet())) {
                row->advice = callout.advice;
                row->cells[side].effect = Action::Delete;
                other.effect = Action::Create;
                found = true;
            }
        }
    }
    return found;
}

void linkToTarget(Row& callout, const Targets& targets) {
    Row* target = targets.find(callout.address, callout.path);
    if (target == nullptr) {
        return;
    }
    callout.targetId = target->id;
    const CalloutKind kind = callout.advice->callout;
    const bool crosses = kind == CalloutKind::FlipFlop || kind == CalloutKind::Revert;
    if (!(crosses && markCrossings(targets.valuesOf(callout.address), callout)) && target->kind == RowKind::Attribute &&
        !target->advice) {
        target->advice = callout.advice;
    }
}

/// Renames read as one refactoring, with all their blocks in one piece.
void describeFurtherPlaces(Row& row) {
    Row& fold = row.children.front();
    fold.count = fold.children.size();
    Note& places = fold.notes.emplace_back(Note{Say::Holds});
    for (const Row& other : fold.children) {
        places.names.push_back(other.address == row.address ? formatPath(other.path) : other.address);
    }
    if (row.advice->snippet.empty()) {
        return;
    }
    auto advice = std::make_shared<Advice>(*row.advice);
    advice->snippet.clear();
    // The resources of one module, or the instances of one block, can have a block in common.
    std::set<std::string> known;
    const auto addBlocksOf = [&](const Row& place) {
        const std::vector<std::string>& lines = place.advice->snippet;
        for (auto start = lines.begin(); start != lines.end();) {
            const std::vector<std::string> block(start, std::next(std::find(start, lines.end(), "}")));
            if (known.insert(join(block, "\n")).second) {
                advice->snippet.insert(advice->snippet.end(), block.begin(), block.end());
            }
            start += std::ssize(block);
        }
    };
    addBlocksOf(row);
    std::ranges::for_each(fold.children, addBlocksOf);
    if (advice->callout == CalloutKind::LikelyRename) {
        advice->moreRenames = fold.count;
        fold.onRequest = true;
    }
    row.advice = std::move(advice);
}

} // namespace

Row calloutGroup(const MaskedPlansPtr& masked, const Comparison& comparison, const CalloutList& callouts,
                 Report& report) {
    if (callouts.empty()) {
        return {};
    }
    const Targets targets(report.review);
    AdviceMasker masker(masked, comparison);
    Rows rows;
    std::map<std::tuple<CalloutKind, bool, std::string>, std::size_t> byTopic;
    for (const Callout& callout : callouts) {
        const std::string address = callout.address.value_or("");
        const Masker::MaskedPath path = masked->masker.maskPath(address, callout.path);
        const auto* shift = std::get_if<IndexesShift>(&callout.facts);
        Row row{.kind = RowKind::Callout,
                .name = printable(shift != nullptr ? shift->block : address),
                .address = printable(address),
                .path = path.path,
                .advice = std::make_shared<const Advice>(masker.adviceOf(callout))};
        linkToTarget(row, targets);
        report.callouts.push_back({callout.address, path.path, row.advice});

        const std::size_t position =
            callout.topic.empty()
                ? rows.size()
                : byTopic.try_emplace({callout.kind, callout.certain, callout.topic}, rows.size()).first->second;
        if (position == rows.size()) {
            rows.push_back(std::move(row));
        } else {
            rows[position].children.resize(1, foldOf(Fold::SamePlaces, {}));
            rows[position].children.front().children.push_back(std::move(row));
        }
    }
    for (Row& row : rows) {
        if (!row.children.empty()) {
            describeFurtherPlaces(row);
        }
    }
    return makeGroup(Group::Callouts, callouts.size(), std::move(rows));
}

} // namespace plandiff
