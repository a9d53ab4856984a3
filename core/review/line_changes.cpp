#include "core/review/line_changes.h"

#include "core/base/unicode.h"
#include "core/text/sections.h"

#include <set>
#include <utility>

namespace plandiff {
namespace {

using Lines = std::vector<std::string_view>;

/// A text with its secrets cut out. Masking comes first, since a secret can span lines.
class MaskedLines {
public:
    MaskedLines(std::string_view text, const Secrecy& secrecy, const Masker* masker) {
        std::size_t done = 0;
        for (const Span& secret : masker != nullptr ? masker->secretsIn(text, secrecy) : std::vector<Span>()) {
            addShown(text.substr(done, secret.begin - done));
            shown.back() += masker->placeholder();
            whole.back() += textAt(text, secret);
            done = secret.end;
            isAllHidden = secret == Span{0, text.size()};
        }
        addShown(text.substr(done));
    }

    std::vector<std::string> shown{1};
    std::vector<std::string> whole{1}; ///< the same lines with their secrets, to compare
    bool isAllHidden = false;

private:
    void addShown(std::string_view text) {
        const Lines parts = split(text, '\n');
        for (std::vector<std::string>* lines : {&shown, &whole}) {
            lines->back() += parts.front();
            lines->insert(lines->end(), parts.begin() + 1, parts.end());
        }
    }
};

std::string_view withoutReturn(std::string_view line) {
    return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

bool hasSeveralLines(const PlanValue& item) {
    return contains(trimmed(item.value().text()), "\n");
}

bool isVisibleText(const PlanValue& item, const Secrecy& secrecy, const Masker* masker) {
    return item.value().isString() && (masker == nullptr || !masker->hides(item, secrecy));
}

LinePair pairOfLines(const AlignedLine& aligned, const PerSide<MaskedLines>& lines) {
    const auto raw = perSide([&](Side side) {
        return aligned.indexes[side] ? std::string_view(lines[side].shown[*aligned.indexes[side]]) : "";
    });
    // A carriage return is worth showing only where it is the difference.
    const bool showsReturn =
        aligned.changed && withoutReturn(raw.left) == withoutReturn(raw.right) && raw.left != raw.right;
    return makeLinePair(
        aligned, each(raw, [&](std::string_view line) { return printable(showsReturn ? line : withoutReturn(line)); }),
        each(aligned.indexes, [](std::optional<std::size_t> index) { return index.value_or(0) + 1; }));
}

std::ptrdiff_t changedLines(const LineDiff& diff) {
    return std::ranges::count_if(diff.lines, &AlignedLine::changed);
}

/// Compares the lines again with line endings, and then indentation, set aside, where that leaves far fewer.
LineDiff diffPastLayout(PerSide<Lines> lines, std::vector<Respelling>& setAside) {
    constexpr std::ptrdiff_t leastSaved = 3; // fewer lines than this bury nothing
    LineDiff diff = diffLines(lines);
    for (const auto& [what, plain] :
         {std::pair{Respelling::LineEndings, &withoutReturn}, {Respelling::Indentation, &trimmed}}) {
        if (changedLines(diff) < leastSaved) {
            break;
        }
        PerSide<Lines> plainer = lines;
        for (const Side side : bothSides) {
            std::ranges::transform(plainer[side], plainer[side].begin(), plain);
        }
        if (LineDiff shorter = plainer == lines ? diff : diffLines(plainer);
            changedLines(shorter) + leastSaved <= changedLines(diff)) {
            diff = std::move(shorter);
            lines = std::move(plainer);
            setAside.push_back(what);
        }
    }
    return diff;
}

/// Each changed stretch that starts in another block than the one before it.
void addHeadings(std::vector<LinePair>& pairs, const PerSide<MaskedLines>& lines) {
    const PerSide<Sections> sections{Sections(lines.left.shown), Sections(lines.right.shown)};
    std::string latest;
    bool followsChange = false;
    for (LinePair& pair : pairs) {
        const Side side = pair.lines.right ? Side::Right : Side::Left;
        if (std::exchange(followsChange, pair.changed) || !pair.changed) {
            continue;
        }
        std::string heading = printable(sections[side].headingOf(pair.lines[side]->number - 1));
        pair.heading = heading != latest ? heading : "";
        latest = std::move(heading);
    }
}

std::optional<LineChange> compareLines(LinesOf of, const PerSide<PlanValue>& items, const Secrecy& secrecy,
                                       const Masker* masker) {
    const auto texts = each(items, [](const PlanValue& item) { return item.value().text(); });
    if (texts.left == texts.right || !onEitherSide([&](Side side) { return hasSeveralLines(items[side]); }) ||
        onEitherSide([&](Side side) { return !isVisibleText(items[side], secrecy, masker); })) {
        return std::nullopt;
    }
    const PerSide<MaskedLines> lines{{texts.left, secrecy, masker}, {texts.right, secrecy, masker}};
    if (lines.left.isAllHidden || lines.right.isAllHidden) {
        return std::nullopt;
    }
    const std::ptrdiff_t finalNewline = lines.left.whole.back().empty() && lines.right.whole.back().empty() ? 1 : 0;
    LineChange change{.of = of};
    const LineDiff diff = diffPastLayout(
        each(lines, [&](const MaskedLines& own) { return Lines(own.whole.begin(), own.whole.end() - finalNewline); }),
        change.setAside);
    change.coarse = diff.coarse;
    for (const AlignedLine& aligned : changedLines(diff) > 0 ? std::span(diff.lines) : std::span<const AlignedLine>()) {
        change.lines.push_back(pairOfLines(aligned, lines));
    }
    addHeadings(change.lines, lines);
    return change;
}

/// The changed lines that the diffs so far show.
class ShownLines {
public:
    /// Takes out of `change` what is shown already. False if that leaves no changed line.
    bool addNew(LineChange& change) {
        const auto isShown = [&](const LinePair& pair) {
            return pair.changed && !onEitherSide([&](Side side) {
                       return pair.lines[side] && !m_texts.contains(pair.lines[side]->content.text);
                   });
        };
        std::ranges::replace_if(change.lines, isShown, LinePair{.skipped = 1});
        bool hasAny = false;
        for (const LinePair& pair : change.lines) {
            for (const Side side : bothSides) {
                if (pair.changed && pair.lines[side]) {
                    m_texts.insert(pair.lines[side]->content.text);
                    hasAny = true;
                }
            }
        }
        return hasAny;
    }

private:
    std::set<std::string> m_texts;
};

} // namespace

LinePair makeLinePair(const AlignedLine& aligned, const PerSide<std::string>& texts,
                      const PerSide<std::size_t>& numbers) {
    const bool isEdited = aligned.changed && aligned.indexes.left && aligned.indexes.right;
    LinePair pair{
        .changed = aligned.changed, .differsUnseen = isEdited && texts.left == texts.right, .skipped = aligned.skipped};
    const PerSide<std::vector<Span>> marks =
        isEdited ? changedSpans(texts.left, texts.right) : PerSide<std::vector<Span>>();
    for (const Side side : bothSides) {
        if (aligned.indexes[side]) {
            pair.lines[side] = DiffLine{numbers[side], {texts[side], marks[side]}};
        }
    }
    return pair;
}

std::vector<std::string> maskedLines(const PlanValue& item, const Secrecy& secrecy, const Masker* masker) {
    if (!hasSeveralLines(item) || !isVisibleText(item, secrecy, masker)) {
        return {};
    }
    std::vector<std::string> lines = MaskedLines(item.value().text(), secrecy, masker).shown;
    if (lines.back().empty()) {
        lines.pop_back();
    }
    std::ranges::transform(lines, lines.begin(),
                           [](const std::string& line) { return printable(withoutReturn(line)); });
    return lines.size() > 1 ? lines : std::vector<std::string>();
}

std::vector<LineChange> lineChanges(const RowSource& source, const Masker* masker) {
    const FourValues& values = source.node.values;
    if (std::ranges::none_of(allOf(values), hasSeveralLines)) {
        return {};
    }
    std::vector<LineChange> changes;
    ShownLines shown;
    const auto add = [&](LinesOf of, const PerSide<PlanValue>& items) {
        std::optional<LineChange> change = compareLines(of, items, source.secrecy, masker);
        if (change && (shown.addNew(*change) || changes.empty())) {
            changes.push_back(std::move(*change));
        }
        return change.has_value() || sameValue(items.left, items.right);
    };
    for (const Side side : bothSides) {
        if (!source.phases[opposite(side)].isPresent()) {
            add(LinesOf::OnePlan, {values[side].before, values[side].after});
            return changes;
        }
    }
    if (!add(LinesOf::Ends, each(values, &Transition::after))) {
        return {};
    }
    if (changes.empty() || (source.phases.left.before && source.phases.right.before)) {
        add(LinesOf::Starts, each(values, &Transition::before));
    }
    if (!changes.empty()) {
        add(LinesOf::OnePlan, {values.right.before, values.right.after});
    }
    return changes;
}

} // namespace plandiff
