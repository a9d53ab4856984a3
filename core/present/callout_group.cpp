#include "core/base/unicode.h"
#include "core/present/cells.h"
#include "core/present/groups.h"
#include "core/present/value_rows.h"

#include <algorithm>
#include <fmt/format.h>
#include <iterator>
#include <span>

namespace plandiff {
namespace {

constexpr std::size_t mostElementBytes = 160; // a wide terminal's line

/// `row` has what a plan starts from on its left, and what it ends with on its right.
std::string editInWords(const Row& row) {
    auto texts = perSide([&](Side side) { return row.cells[side].summary.text; });
    if (const auto line = std::ranges::find_if(row.lines, &LinePair::changed); line != row.lines.end()) {
        texts = perSide([&](Side side) {
            return line->lines[side] ? fmt::format("line \"{}\"", line->lines[side]->content.text) : "no line";
        });
    }
    return fmt::format("{} goes from {} to {}{}", row.label, texts.left, texts.right,
                       row.note.empty() ? "" : fmt::format(" ({})", row.note));
}

class PhraseWriter {
public:
    /// `differences` are those of the resource, if it has any.
    PhraseWriter(const MaskedPlansPtr& plans, std::string_view address, const Detail* differences)
        : m_plans(plans), m_differences(differences), m_masker(plans->masker), m_address(address) {}

    std::string write(const Phrase& phrase) const {
        std::string text;
        for (const auto& piece : phrase) {
            text += std::visit(*this, piece);
        }
        return text;
    }

    std::string operator()(const std::string& words) const { return printable(words); }
    /// As the resource's rows spell it.
    std::string operator()(const Path& path) const {
        const Masker::MaskedPath masked = m_masker.maskPath(m_address, path);
        const std::optional<std::string> label =
            m_differences != nullptr && !masked.cut ? labelOfPath(m_plans, *m_differences, path) : std::nullopt;
        return label.value_or(formatMaskedPath(masked));
    }

    std::string operator()(const KeyAt& key) const {
        return m_masker.maskPath(m_address, key.path).cut ? "(sensitive key)"
                                                          : inQuotes(std::get<std::string>(key.path.back()));
    }

    std::string operator()(const ElementOf& of) const {
        if (of.mapKey) {
            return "the entry " + (*this)(KeyAt{withStep(of.collection, std::string(*of.mapKey))});
        }
        const Masker::MaskedPath collection = m_masker.maskPath(m_address, of.collection);
        const Secrecy secrecy = collection.secrecy.anyElement();
        if (collection.cut || m_masker.hides(of.element, secrecy)) {
            return "a hidden element";
        }
        return excerpt(ValueText(&m_masker).format(of.element, secrecy, {.brief = true}), {}, mostElementBytes).text;
    }

    std::string operator()(const EditOf& edit) const {
        constexpr std::size_t mostShown = 2; // a move takes two: where it leaves and where it arrives
        ValueRows values;
        if (edit.detail) {
            addValueRows(m_plans, *edit.detail, values);
        }
        std::vector<std::string> edits;
        edits.reserve(values.rows.size());
        for (const Row& row : values.rows) {
            edits.push_back(editInWords(row));
        }
        return listed(edits, mostShown);
    }

private:
    const MaskedPlansPtr& m_plans;
    const Detail* m_differences;
    const Masker& m_masker;
    std::string_view m_address;
};

/// The row of each resource that differs.
class Targets {
public:
    explicit Targets(const DifferenceGroups& groups) {
        add(groups.changes);
        add(groups.context);
    }

    /// The id of the resource's row, or of the row in it whose keys agree most with those of `path`.
    std::string find(const std::string& address, const Path& path) const {
        const auto found = address.empty() ? m_rows.end() : m_rows.find(address);
        if (found == m_rows.end()) {
            return {};
        }
        const auto agree = [](const PathStep& a, const PathStep& b) {
            return a == b || (a.index() == 1 && b.index() == 1);
        };
        const Row* best = found->second;
        std::ptrdiff_t longest = 0;
        for (const Row& row :
             std::span(found->second->children).first(std::min(found->second->children.size(), mostRowsSearched))) {
            if (const std::ptrdiff_t shared = std::ranges::mismatch(path, row.path, agree).in1 - path.begin();
                shared > longest) {
                longest = shared;
                best = &row;
            }
        }
        return best->id;
    }

private:
    /// A resource's own row, or else its row under a fold.
    void add(const Row& parent) {
        for (const Row& row : parent.children) {
            m_rows.emplace(row.address, &row);
        }
        for (const Row& row : parent.children) {
            if (row.kind == RowKind::Fold) {
                add(row);
            }
        }
    }

    static constexpr std::size_t mostRowsSearched = 1000; // for each callout; past it, the jump is less exact
    std::unordered_map<std::string_view, const Row*> m_rows;
};

std::shared_ptr<Advice> adviceOf(const Callout& callout, const PhraseWriter& writer) {
    auto advice = std::make_shared<Advice>(Advice{std::string(nameOf(callout.kind)), callout.certain,
                                                  writer.write(callout.evidence), writer.write(callout.cause),
                                                  writer.write(callout.cure)});
    advice->callout = callout.kind;
    std::ranges::transform(callout.snippet, std::back_inserter(advice->snippet), printable);
    return advice;
}

/// Renames read as one refactoring, with all their `moved` blocks in one piece.
void mergeRenames(Row& row) {
    const std::vector<Row>& others = row.children.front().children;
    auto advice = std::make_shared<Advice>(*row.advice);
    for (const Row& other : others) {
        advice->snippet.insert(advice->snippet.end(), other.advice->snippet.begin(), other.advice->snippet.end());
    }
    row.label = counted(others.size() + 1, "resource");
    advice->evidence += fmt::format(" It is the same for {}.", counted(others.size(), "more resource"));
    advice->cause = "They were renamed, re-keyed or put into a module with no moved blocks.";
    row.children.front().onRequest = true;
    row.advice = std::move(advice);
}

} // namespace

Row calloutGroup(const MaskedPlansPtr& plans, const Comparison& comparison, const CalloutList& callouts,
                 const DifferenceGroups& targets, std::vector<CalloutItem>& items) {
    const std::optional<Targets> rowsByAddress = callouts.empty() ? std::nullopt : std::optional(Targets(targets));
    std::unordered_map<std::string_view, const Detail*> differences;
    for (const Finding& finding : callouts.empty() ? std::span<const Finding>() : std::span(comparison.findings)) {
        if (finding.topic == Topic::Resource) {
            differences.emplace(finding.name, finding.mainDetail());
        }
    }
    std::vector<Row> rows;
    std::map<std::tuple<CalloutKind, bool, std::string>, std::size_t> byTopic;
    for (const Callout& callout : callouts) {
        const std::string address = callout.address.value_or("");
        const Masker::MaskedPath masked = plans->masker.maskPath(address, callout.path);
        const PhraseWriter writer(plans, address, differences.contains(address) ? differences.at(address) : nullptr);
        const std::shared_ptr<Advice> advice = adviceOf(callout, writer);
        if (masked.cut) {
            advice->evidence += " Keys inside a sensitive value are hidden, unless a provider schema (--schema) shows "
                                "them to be names.";
        }
        Row row{.kind = RowKind::Callout,
                .address = printable(callout.address.value_or("")),
                .path = masked.path,
                .advice = advice};
        advice->targetId = rowsByAddress->find(row.address, masked.path);
        row.label = callout.address ? row.address : callout.subject;
        advice->place = writer(callout.path);
        row.note = concat(titleOf(*advice), callout.path.empty() ? "" : " in ", advice->place);
        row.cells = {{{printable(callout.cells.left)}}, {{printable(callout.cells.right)}}};
        items.push_back({callout.address, masked.path, advice});

        const std::size_t position =
            callout.topic.empty()
                ? rows.size()
                : byTopic.try_emplace({callout.kind, callout.certain, callout.topic}, rows.size()).first->second;
        if (position == rows.size()) {
            rows.push_back(std::move(row));
            continue;
        }
        std::vector<Row>& folds = rows[position].children;
        folds.resize(1, {.kind = RowKind::Fold});
        folds.front().children.push_back(std::move(row));
        ++folds.front().count;
    }
    for (Row& row : rows) {
        if (row.children.empty()) {
            continue;
        }
        Row& fold = row.children.front();
        std::vector<std::string> places(fold.children.size());
        std::ranges::transform(fold.children, places.begin(), [&](const Row& other) {
            return other.address == row.address ? formatPath(other.path) : other.address;
        });
        constexpr std::size_t mostPlacesNamed = 4; // about a line
        fold.label = "the same in " + counted(fold.count, "more place");
        fold.note = listed(places, mostPlacesNamed);
        if (!row.advice->snippet.empty()) {
            mergeRenames(row);
        }
    }
    return makeGroup(Group::Callouts, callouts.size(), std::move(rows));
}

} // namespace plandiff
