#include "core/report/row_lines.h"

#include "core/review/naming.h"
#include "core/wording/wording.h"

#include <utility>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t proseWidth = 110; // fits the log pane of GitHub and GitLab
constexpr std::size_t rowWidth = 140;   // up to which a label, both values and a note share a line
constexpr std::size_t widestLabel = 48; // a third of the page
constexpr std::size_t step = 4;

// Red and green would read as delete and create.
constexpr Ink inkOfMarks = Ink::Yellow;

Line aside(const std::string& note) {
    return note.empty() ? Line() : Line("  # " + note, Ink::Cyan);
}

char signOf(Side side) {
    return side == Side::Left ? '-' : '+';
}

/// Where only one plan has the value, the sign of what it does with it.
char signOfWhole(const Row& row) {
    const Side side =
        row.cells.right.hasValue() && (row.cells.right.changes || !row.cells.left.changes) ? Side::Right : Side::Left;
    const Cell& cell = row.cells[side];
    const bool goes = cell.before && cell.before->isSet() && (!cell.after || !cell.after->isSet());
    return goes || (!cell.changes && (side == Side::Left || !cell.latest().isSet())) ? '-' : '+';
}

Line subjectLineOf(const Row& row) {
    const std::optional<Action> action = row.cells.right.action ? row.cells.right.action : row.cells.left.action;
    const bool isIdle =
        row.cells.left.action == Action::NoOp && row.cells.right.action == Action::NoOp && !row.isPlanned;
    const std::string actions = isIdle ? "" : actionsOf(row);
    const std::string note = noteOf(row);
    Line line(action && row.isPlanned ? concat(symbolOf(*action), " ") : "",
              row.cells.right.destroys || row.destroys ? Ink::Red : Ink::Yellow);
    line.add(labelOf(row), row.kind == RowKind::Statement ? Ink::Plain : Ink::Bold);
    return actions.empty() ? line.add(note.empty() ? "" : ": " + note) : line.add(": " + actions).add(aside(note));
}

bool opensByItself(const Row& row) {
    return row.kind != RowKind::List && (row.kind != RowKind::Fold || row.fold == Fold::Renamed);
}

} // namespace

bool opensToParts(const Row& row) {
    constexpr std::size_t twoLines = 240;
    const auto isUnwieldy = [](const Shared<ShownValue>& value) {
        return value &&
               (value->holdsText || (value->holdsObject && value->shortText().size() > twoLines) || value->isCut);
    };
    return row.hasParts && onEitherSide([&](Side side) {
               return isUnwieldy(row.cells[side].before) || isUnwieldy(row.cells[side].after);
           });
}

std::string remarksOn(const Row& row) {
    const std::string note = noteOf(row);
    return row.forcesReplacement ? concat(forcesReplacement, note.empty() ? "" : "; ", note) : note;
}

void RowLines::addRow(const Row& row, std::size_t indent, std::size_t labelWidth) {
    if (showsValues(row)) {
        addValue(row, {labelOf(row), row.kind == RowKind::Fold ? Ink::Bold : Ink::Plain}, indent, labelWidth);
        return;
    }
    if (row.kind == RowKind::Callout) {
        add(indent, Line("! ", Ink::Magenta).add(labelOf(row), Ink::Bold).add(": " + noteOf(row)));
    } else if (const Row* value = soleValueOf(row)) {
        // One line in the place of two.
        addValue(*value, subjectLineOf(row).add(value->name.empty() ? "" : "  " + labelOf(*value)), indent, 0);
        return;
    } else {
        addSubject(row, indent);
    }
    addBody(row, indent + step);
}

/// Of an output, or of something that no plan acts on.
const Row* RowLines::soleValueOf(const Row& subject) {
    std::vector<Listed> listed;
    if (m_style == Style::Columns && subject.kind == RowKind::Subject && subject.topic && subject.notes.empty() &&
        (!subject.isPlanned || subject.topic == Topic::Output)) {
        list(subject.children, 0, listed);
    }
    const Row* value = listed.size() == 1 ? listed.front().row : nullptr;
    return value != nullptr && value->kind == RowKind::Attribute && value->lines.empty() && !opensToParts(*value)
               ? value
               : nullptr;
}

void RowLines::addBody(const Row& row, std::size_t indent) {
    if (showsValues(row)) {
        m_hasNoteBeenWritten = true;
        addValue(row, {}, indent, 0);
        return;
    }
    if (row.advice && row.kind == RowKind::Callout) {
        addCallout(row, indent);
    }
    if (!row.lines.empty()) {
        addTextLines(row, indent - 2);
    }
    if (!row.identity.empty() && m_style == Style::Signs) {
        add(indent, {identityOf(row), Ink::Dim});
    }
    row.fold == Fold::NewInstances ? addInstances(row, indent) : addChildren(row, indent);
}

void RowLines::addChildren(const Row& parent, std::size_t indent) {
    if (!opensByItself(parent) && (!m_everyRow || parent.kind == RowKind::List)) {
        closedAny = closedAny || parent.kind == RowKind::Fold;
        return;
    }
    addListed(parent.loadChildren ? parent.loadChildren() : parent.children, 0, indent);
}

/// A short way to several rows is said again on each, and a long one once above them.
void RowLines::list(const Rows& rows, std::size_t start, std::vector<Listed>& listed) {
    constexpr std::size_t worthALine = 36;
    for (const Row& row : rows) {
        closedAny = closedAny || (row.onRequest && !row.isSame && !m_everyRow);
        if (row.kind == RowKind::Branch &&
            row.name.size() < start + (row.children.size() > 2 ? worthALine : 2 * worthALine)) {
            list(row.children, start, listed);
        } else if (shows(row)) {
            listed.push_back({&row, start});
        }
    }
}

void RowLines::addListed(const Rows& rows, std::size_t start, std::size_t indent) {
    std::vector<Listed> listed;
    list(rows, start, listed);
    std::vector<Line> labels;
    std::size_t labelWidth = 0;
    for (const auto& [row, from] : listed) {
        const Line& label = labels.emplace_back(labelFrom(*row, row->kind == RowKind::Fold ? 0 : from),
                                                row->kind == RowKind::Fold ? Ink::Bold : Ink::Plain);
        labelWidth =
            showsValues(*row) && label.width() <= widestLabel ? std::max(labelWidth, label.width()) : labelWidth;
    }
    for (std::size_t i = 0; i < listed.size(); ++i) {
        const Row& row = *listed[i].row;
        if (row.kind == RowKind::Branch) {
            add(indent, labels[i]);
            addListed(row.children, row.name.size(), indent + 2);
        } else if (showsValues(row)) {
            addValue(row, labels[i], indent, labelWidth);
        } else {
            addRow(row, indent);
        }
    }
}

void RowLines::addSubject(const Row& row, std::size_t indent) {
    const bool isOfResource = row.kind == RowKind::Fold && !row.address.empty() && !showsActions(row);
    if (const std::string note = noteOf(row); isOfResource || row.kind == RowKind::Attribute) {
        add(indent, {fmt::format("({}{}{})", labelOf(row), note.empty() ? "" : ": ", note), Ink::Dim});
        return;
    }
    Line head = subjectLineOf(row);
    const Line identity(m_style == Style::Signs ? "" : identityOf(row), Ink::Dim);
    const bool sharesLine =
        identity.width() == 0 || indent + head.width() + identity.width() + step <= Terminal::mostColumns;
    add(indent, sharesLine && identity.width() > 0 ? head.add("  (", Ink::Dim).add(identity).add(")", Ink::Dim) : head);
    if (!sharesLine) {
        add(indent + step, identity);
    }
}

void RowLines::addInstances(const Row& fold, std::size_t indent) {
    const Row& shared = fold.children.front();
    addListed(shared.loadChildren ? shared.loadChildren() : shared.children, 0, indent);
    std::vector<std::string> alike; // those with nothing of their own
    for (const Row& instance : std::span(fold.children).subspan(1)) {
        const Rows own = instance.loadChildren ? instance.loadChildren() : instance.children;
        std::vector<Listed> listed;
        list(own, 0, listed);
        if (listed.empty()) {
            alike.push_back(keysOfAddress(instance.name));
            continue;
        }
        Line line(keysOfAddress(instance.name), Ink::Bold);
        bool isPlain = true;
        for (const auto& [row, start] : listed) {
            const Side side = row->cells.right.hasValue() ? Side::Right : Side::Left;
            isPlain = isPlain && showsValues(*row) && row->lines.empty() && !opensToParts(*row);
            line.add(row == listed.front().row ? "  " : ", ")
                .add(concat(labelOf(*row), " = ", summariesOf(*row)[side].text));
        }
        add(indent, isPlain ? line : Line(keysOfAddress(instance.name), Ink::Bold));
        if (!isPlain) {
            addListed(own, 0, indent + 2);
        }
    }
    if (!alike.empty()) {
        add(indent, {join(alike, " "), Ink::Bold});
    }
}

void RowLines::addCallout(const Row& row, std::size_t indent) {
    const AdviceText text = inWords(*row.advice);
    for (const auto& [lead, words] :
         {std::pair{"Seen:  ", &text.evidence}, {"Cause: ", &text.cause}, {"Fix:   ", &text.cure}}) {
        lines.push_back({indent, Line(lead, Ink::Dim).add(*words), ' ', std::string_view(lead).size(), proseWidth});
    }
    for (const std::string& code : row.advice->snippet) {
        lines.push_back({.indent = indent + 2, .line = {code}, .columns = 0});
    }
}

void RowLines::addValue(const Row& row, const Line& label, std::size_t indent, std::size_t labelWidth) {
    const bool isOnlyValue =
        row.cells.left.hasValue() != row.cells.right.hasValue() && !row.cells.left.changes && !row.cells.right.changes;
    const bool isLaidOut = row.linesOf == LinesOf::Whole || opensToParts(row);
    if (!isLaidOut && row.lines.empty()) {
        addCells(label, summariesOf(row, m_everyRow), row, indent, labelWidth);
    } else if (isLaidOut && !isOnlyValue) {
        addCells(label, outlinesOf(row), row, indent, 0);
    } else if (!row.lines.empty() && label.width() > 0) {
        add(indent, Line(label).add(aside(remarksOn(row))));
    }
    m_hasNoteBeenWritten = false;
    const char outer = std::exchange(m_sign, isLaidOut && m_sign == ' ' ? signOfWhole(row) : m_sign);
    if (!row.lines.empty()) {
        addTextLines(row, indent + 2);
    } else if (isLaidOut) {
        addParts(row, isOnlyValue ? label : Line(), indent);
    }
    m_sign = outer;
    // Further diffs of its lines, or the members of a fold.
    if (!row.hasParts && !row.loadChildren) {
        addChildren(row, indent + (row.kind == RowKind::Attribute ? 2 : step));
    }
}

void RowLines::addParts(const Row& row, const Line& label, std::size_t indent) {
    const Rows parts = row.loadChildren ? row.loadChildren() : row.children;
    const std::size_t start = parts.empty() ? 0 : parts.front().nameStart;
    if (label.width() > 0) {
        // With the document or the one block that the parts are those of.
        const std::string_view further =
            parts.empty()
                ? ""
                : std::string_view(parts.front().name).substr(0, start).substr(std::min(start, row.name.size()));
        add(indent, Line(label).add(further.substr(0, further.find_last_not_of(' ') + 1)).add(aside(remarksOn(row))));
    }
    addListed(parts, start, indent + 2);
}

void RowLines::addCells(const Line& label, const PerSide<MarkedText>& cells, const Row& row, std::size_t indent,
                        std::size_t labelWidth) {
    const Line note = aside(m_hasNoteBeenWritten ? "" : remarksOn(row));
    // An empty cell is that of a plan which lacks the resource, as the row above has said.
    const bool isOne = cells.left.text.empty() || cells.right.text.empty() ||
                       (cells.left.text == cells.right.text && row.cells.right.changes);
    const Side only = cells.right.text.empty() ? Side::Left : Side::Right;
    const Line values = isOne ? Line().add(cells[only], inkOfMarks)
                              : Line().add(cells.left, inkOfMarks).add("  │  ", Ink::Dim).add(cells.right, inkOfMarks);
    const bool mayShareLine = isOne || m_style == Style::Columns;
    const char sign = isOne && !row.cells[only].before && row.kind == RowKind::Attribute ? signOf(only) : ' ';
    for (const std::size_t width : {std::max(labelWidth, label.width()), label.width()}) {
        Line whole =
            Line(label).add(std::string(label.width() > 0 ? width - label.width() + 2 : 0, ' ')).add(values).add(note);
        const std::size_t most = width > label.width() ? rowWidth : Terminal::mostColumns;
        // A value that has to wrap anyway may as well start here.
        if (mayShareLine && (indent + whole.width() <= most ||
                             (width == label.width() && isOne && note.width() == 0 && width <= widestLabel))) {
            add(indent, std::move(whole), m_sign == ' ' ? sign : m_sign);
            return;
        }
    }
    // A long note wraps well, so it follows short values.
    if (mayShareLine && indent + label.width() + values.width() <= proseWidth) {
        add(indent, Line(label).add(label.width() > 0 ? "  " : "").add(values).add(note));
        return;
    }
    if (label.width() > 0) {
        add(indent, Line(label).add(note));
    }
    if (isOne || (mayShareLine && indent + 2 + values.width() <= Terminal::mostColumns)) {
        add(indent + 2, values);
        return;
    }
    for (const Side side : bothSides) {
        if (goesWithoutSaying(row, side)) {
            continue;
        }
        const std::string_view name = m_style == Style::Signs ? "" : (side == Side::Left ? "left   " : "right  ");
        lines.push_back({indent + 2, Line(name, Ink::Dim).add(cells[side], inkOfMarks), signOf(side), name.size() + 2});
    }
}

/// Above each change stands its block or section. So does the line before it, unless that and an edited line say
/// enough.
void RowLines::addTextLines(const Row& row, std::size_t indent) {
    const std::vector<LinePair>& pairs = row.lines;
    const bool isWhole = row.linesOf == LinesOf::Whole;
    const std::string_view noSide = m_style == Style::Signs || isWhole ? "" : "     ";
    const auto addHeading = [&](const LinePair& change) {
        if (!change.heading.empty()) {
            add(indent, Line(noSide).add(concat("      ┆ in ", change.heading), Ink::Cyan));
        }
    };
    for (auto pair = pairs.begin(); pair != pairs.end();) {
        if (pair->changed) {
            const auto end = std::find_if_not(pair, pairs.end(), [](const LinePair& next) { return next.changed; });
            if (pair == pairs.begin()) {
                addHeading(*pair);
            }
            addChangedLines(row, {pair, end}, indent);
            pair = end;
            continue;
        }
        const LinePair* change = pair + 1 != pairs.end() && (pair + 1)->changed ? &*(pair + 1) : nullptr;
        if (change != nullptr) {
            addHeading(*change);
        }
        const bool placesChange =
            change != nullptr && (change->heading.empty() || !change->lines.left || !change->lines.right);
        if (pair->skipped == 0 &&
            (m_everyRow || isWhole || (placesChange && !trimmed(pair->lines.right->content.text).empty()))) {
            Line line = Line(noSide).add(fmt::format("{:5} │ ", pair->lines.right->number), Ink::Dim);
            const std::size_t hanging = line.width();
            lines.push_back(
                {indent, line.add(pair->lines.right->content.text, isWhole ? Ink::Plain : Ink::Dim), m_sign, hanging});
        }
        ++pair;
    }
}

void RowLines::addChangedLines(const Row& row, std::span<const LinePair> pairs, std::size_t indent) {
    for (const Side side : bothSides) {
        for (const LinePair& pair : pairs) {
            if (pair.lines[side]) {
                Line line(m_style == Style::Signs ? "" : fmt::format("{:5}", sideNamesOf(row.linesOf)[side]),
                          inkOfMarks);
                line.add(fmt::format("{:5} │ ", pair.lines[side]->number), Ink::Dim);
                const std::size_t hanging = line.width();
                lines.push_back(
                    {indent, line.add(lineText(pair, side, m_everyRow), inkOfMarks), signOf(side), hanging});
            }
        }
    }
}

} // namespace plandiff
