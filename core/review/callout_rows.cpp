#include "core/review/callout_rows.h"

#include "core/base/unicode.h"
#include "core/review/targets.h"
#include "core/review/value_rows.h"
#include "core/review/value_text.h"

#include <map>

namespace plandiff {
namespace {

class PhraseMasker {
public:
    using Piece = Prose::value_type;

    /// `differences` are those of the resource, if it has any.
    PhraseMasker(const MaskedPlansPtr& plans, std::string_view address, const Detail* differences)
        : m_plans(plans), m_differences(differences), m_masker(plans->masker), m_address(address) {}

    Prose mask(const Phrase& phrase) const {
        Prose prose;
        for (const auto& piece : phrase) {
            prose.push_back(std::visit(*this, piece));
        }
        return prose;
    }

    /// As the resource's rows spell it.
    std::string nameOf(const Path& path) const {
        const Masker::MaskedPath masked = m_masker.maskPath(m_address, path);
        const std::optional<std::string> name =
            m_differences != nullptr && !masked.cut
                ? nameOfPath(sourceOfDetail(m_plans, *m_differences, {}), m_differences->diff, path)
                : std::nullopt;
        return name.value_or(formatMaskedPath(masked));
    }

    Piece operator()(const std::string& words) const { return printable(words); }
    Piece operator()(const Path& path) const { return nameOf(path); }
    Piece operator()(const KeyAt& key) const { return nameOfKey(key.path); }

    Piece operator()(const ElementOf& of) const {
        if (of.mapKey) {
            return "the entry " + nameOfKey(withStep(of.collection, std::string(*of.mapKey)));
        }
        const Masker::MaskedPath collection = m_masker.maskPath(m_address, of.collection);
        const Secrecy secrecy = collection.secrecy.anyElement();
        if (collection.cut || m_masker.hides(of.element, secrecy)) {
            return ShownValue{.kind = ShownValue::Kind::Hidden};
        }
        constexpr std::size_t mostElementBytes = 140; // its row has all of it
        return showValue(of.element, secrecy, &m_masker, {.mostBytes = mostElementBytes});
    }

    Piece operator()(const EditOf& edit) const {
        Rows rows;
        if (edit.detail) {
            addValueRows(sourceOfDetail(m_plans, *edit.detail, {}), edit.detail->diff, rows);
        }
        for (Row& row : rows) {
            row.source = nullptr; // advice outlives the plans of a unit
            row.loadChildren = nullptr;
            row.reveal = nullptr;
        }
        return rows;
    }

private:
    std::string nameOfKey(const Path& path) const {
        return m_masker.maskPath(m_address, path).cut ? "(sensitive key)"
                                                      : inQuotes(std::get<std::string>(path.back()));
    }

    const MaskedPlansPtr& m_plans;
    const Detail* m_differences;
    const Masker& m_masker;
    std::string_view m_address;
};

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

/// Renames read as one refactoring, with all their `moved` blocks in one piece.
void describeFurtherPlaces(Row& row) {
    Row& fold = row.children.front();
    fold.count = fold.children.size();
    Note& places = fold.notes.emplace_back(Note{Say::Holds});
    for (const Row& other : fold.children) {
        places.names.push_back(other.address == row.address ? formatPath(other.path) : other.address);
    }
    if (!row.advice->snippet.empty()) {
        auto advice = std::make_shared<Advice>(*row.advice);
        for (const Row& other : fold.children) {
            advice->snippet.insert(advice->snippet.end(), other.advice->snippet.begin(), other.advice->snippet.end());
        }
        advice->moreRenames = fold.count;
        fold.onRequest = true;
        row.advice = std::move(advice);
    }
}

} // namespace

Row calloutGroup(const MaskedPlansPtr& masked, const Comparison& comparison, const CalloutList& callouts,
                 Report& report) {
    if (callouts.empty()) {
        return {};
    }
    const Targets targets(report.review);
    std::unordered_map<std::string_view, const Detail*> differences;
    for (const Finding& finding : comparison.findings) {
        if (finding.topic == Topic::Resource) {
            differences.emplace(finding.name, finding.mainDetail());
        }
    }
    Rows rows;
    std::map<std::tuple<CalloutKind, bool, std::string>, std::size_t> byTopic;
    for (const Callout& callout : callouts) {
        const std::string address = callout.address.value_or("");
        const Masker::MaskedPath path = masked->masker.maskPath(address, callout.path);
        const PhraseMasker phrases(masked, address, differences.contains(address) ? differences.at(address) : nullptr);
        Advice advice{callout.kind,
                      callout.certain,
                      phrases.mask(callout.evidence),
                      phrases.mask(callout.cause),
                      phrases.mask(callout.cure),
                      {},
                      phrases.nameOf(callout.path),
                      each(callout.cells, printable),
                      path.cut};
        std::ranges::transform(callout.snippet, std::back_inserter(advice.snippet), printable);
        Row row{.kind = RowKind::Callout,
                .name = printable(callout.address.value_or(callout.subject)),
                .address = printable(address),
                .path = path.path,
                .advice = std::make_shared<const Advice>(std::move(advice))};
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
