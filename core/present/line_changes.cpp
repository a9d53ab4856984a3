#include "core/present/line_changes.h"

#include "core/base/unicode.h"
#include "core/text/text_diff.h"

#include <algorithm>

namespace plandiff {
namespace {

constexpr std::size_t mostLineBytes = 400; // only minified text has longer lines

/// A text with its secrets cut out. Masking comes first, since a secret can span lines.
class MaskedLines {
public:
    MaskedLines(std::string_view text, const std::vector<Span>& secrets, std::string_view placeholder) {
        std::size_t done = 0;
        for (const Span& secret : secrets) {
            addShown(text.substr(done, secret.begin - done));
            shown.back() += placeholder;
            whole.back() += text.substr(secret.begin, secret.end - secret.begin);
            done = secret.end;
        }
        addShown(text.substr(done));
    }

    std::vector<std::string> shown{1};
    std::vector<std::string> whole{1}; ///< the same lines with their secrets, to compare

private:
    void addShown(std::string_view text) {
        const std::vector<std::string_view> parts = split(text, '\n');
        for (std::vector<std::string>* lines : {&shown, &whole}) {
            lines->back() += parts.front();
            lines->insert(lines->end(), parts.begin() + 1, parts.end());
        }
    }
};

LinePair makeLinePair(const AlignedLine& aligned, const PerSide<MaskedLines>& lines, std::string_view placeholder) {
    LinePair pair{.changed = aligned.changed, .skipped = aligned.skipped};
    auto texts = perSide([&](Side side) {
        return aligned.indexes[side] ? printable(lines[side].shown[*aligned.indexes[side]]) : std::string();
    });
    const bool inBoth = aligned.indexes.left && aligned.indexes.right;
    // A carriage return is worth showing only where it is the difference.
    const auto plain = each(
        texts, [](const std::string& text) { return text.substr(0, text.size() - (text.ends_with("\\r") ? 2 : 0)); });
    if (!aligned.changed || plain.left != plain.right || texts.left == texts.right) {
        texts = perSide([&](Side side) {
            return aligned.indexes[side] && lines[side].shown[*aligned.indexes[side]].ends_with('\r') ? plain[side]
                                                                                                      : texts[side];
        });
    }
    if (const std::size_t at = texts.right.rfind(placeholder);
        aligned.changed && inBoth && texts.left == texts.right && at != std::string::npos) {
        const bool isOnlyOne = texts.right.find(placeholder) == at;
        texts.right.insert(isOnlyOne ? at + placeholder.size() - 1 : texts.right.size(),
                           isOnlyOne ? ", differs" : " (a hidden part differs)");
    }
    const PerSide<Span> spans = inBoth ? changedSpan(texts.left, texts.right) : PerSide<Span>();
    for (const Side side : bothSides) {
        if (aligned.indexes[side]) {
            pair.lines[side] = DiffLine{*aligned.indexes[side] + 1, excerpt(texts[side], spans[side], mostLineBytes)};
        }
    }
    return pair;
}

using Lines = std::vector<std::string_view>;

std::string_view withoutReturn(std::string_view line) {
    return line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0));
}

std::ptrdiff_t changedLines(const LineDiff& diff) {
    return std::ranges::count_if(diff.lines, &AlignedLine::changed);
}

/// Compares the lines again with line endings, and then indentation, set aside, where that leaves far fewer.
LineDiff diffPastLayout(PerSide<Lines> lines, std::vector<std::string>& setAside) {
    constexpr std::ptrdiff_t leastSaved = 3; // fewer lines than this bury nothing
    LineDiff diff = diffLines(lines);
    for (const auto& [what, plain] : {std::pair{"line endings", &withoutReturn}, {"indentation", &trimmed}}) {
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
            setAside.emplace_back(what);
        }
    }
    return diff;
}

std::optional<LineChange> compareLines(LineChange::Of of, const PerSide<PlanValue>& items, const Secrecy& secrecy,
                                       const Masker& masker) {
    const auto texts = perSide([&](Side side) { return items[side].value().text(); });
    if (texts.left == texts.right || !onEitherSide([&](Side side) { return contains(trimmed(texts[side]), "\n"); }) ||
        onEitherSide(
            [&](Side side) { return !items[side].value().isString() || masker.hides(items[side], secrecy); })) {
        return std::nullopt;
    }
    const auto secrets = perSide([&](Side side) { return masker.secretsIn(texts[side], secrecy); });
    if (onEitherSide([&](Side side) { return secrets[side] == std::vector<Span>{{0, texts[side].size()}}; })) {
        return std::nullopt;
    }
    PerSide<MaskedLines> lines{{texts.left, secrets.left, masker.placeholder()},
                               {texts.right, secrets.right, masker.placeholder()}};
    const std::ptrdiff_t finalNewline = lines.left.whole.back().empty() && lines.right.whole.back().empty() ? 1 : 0;
    LineChange change{.of = of};
    const LineDiff diff = diffPastLayout(
        perSide([&](Side side) { return Lines(lines[side].whole.begin(), lines[side].whole.end() - finalNewline); }),
        change.setAside);
    change.coarse = diff.coarse;
    for (const AlignedLine& aligned : changedLines(diff) > 0 ? std::span(diff.lines) : std::span<const AlignedLine>()) {
        change.lines.push_back(makeLinePair(aligned, lines, masker.placeholder()));
    }
    return change;
}

std::vector<std::string> editsIn(const LineChange& change) {
    std::vector<std::string> edits;
    for (const LinePair& pair : change.lines) {
        for (const Side side : bothSides) {
            if (pair.changed && pair.lines[side]) {
                edits.push_back(concat(nameOf(side), pair.lines[side]->content.text));
            }
        }
    }
    return edits;
}

} // namespace

std::vector<std::string> maskedLines(const PlanValue& item, const Secrecy& secrecy, const Masker& masker) {
    const std::string_view text = item.value().text();
    if (!contains(trimmed(text), "\n") || masker.hides(item, secrecy)) {
        return {};
    }
    std::vector<std::string> lines = MaskedLines(text, masker.secretsIn(text, secrecy), masker.placeholder()).shown;
    if (lines.back().empty()) {
        lines.pop_back();
    }
    std::ranges::transform(lines, lines.begin(),
                           [](const std::string& line) { return printable(withoutReturn(line)); });
    return lines.size() > 1 ? lines : std::vector<std::string>();
}

std::vector<LineChange> lineChanges(const CellSource& source, const Secrecy& secrecy, const Masker& masker) {
    const FourValues& values = source.values;
    std::vector<LineChange> changes;
    const auto add = [&](LineChange::Of of, const PerSide<PlanValue>& items) {
        if (std::optional<LineChange> change = compareLines(of, items, secrecy, masker);
            change && (changes.empty() || editsIn(*change) != editsIn(changes.front()))) {
            changes.push_back(std::move(*change));
        }
    };
    for (const Side side : bothSides) {
        if (const Phases other = source.phases[opposite(side)]; !other.before && !other.after) {
            add(LineChange::Of::WithinPlan, {values[side].before, values[side].after});
            return changes;
        }
    }
    add(LineChange::Of::Outcome, each(values, &Transition::after));
    const bool sameOutcome = sameValue(values.left.after, values.right.after);
    if (sameOutcome || (!changes.empty() && source.phases.left.before && source.phases.right.before)) {
        add(LineChange::Of::Start, each(values, &Transition::before));
    }
    return changes;
}

} // namespace plandiff
