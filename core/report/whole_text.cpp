#include "core/report/whole_text.h"

#include "core/base/unicode.h"
#include "core/review/line_changes.h"
#include "core/review/value_rows.h"
#include "core/wording/wording.h"

#include <algorithm>

#include <fmt/format.h>

namespace plandiff {

namespace {

using Kind = ValueDiff::Kind;
using PhaseTexts = PerSide<std::optional<std::string>>;

constexpr std::size_t mostWrappedBytes = 600; // about ten wrapped lines; `valueText` has the rest

/// With what a create or a delete really lacks left out.
Transition ownValues(const RowSource& source, Side side) {
    const Phases& phases = source.phases[side];
    const Transition& values = source.node.values[side];
    return {phases.before ? values.before : PlanValue(),
            phases.after || !phases.isDeleted ? values.after : PlanValue()};
}

char signOf(const RowSource& source, Side side) {
    const auto [before, after] = ownValues(source, side);

    const auto isSet = [](const PlanValue& value) { return value.value().isSet() || value.isUnknown(); };
    if (sameValue(before, after)) {
        return ' ';
    }
    return isSet(before) == isSet(after) ? (isSet(after) ? '~' : ' ') : (isSet(after) ? '+' : '-');
}

MarkedText withLead(const std::string& lead, const MarkedText& text, std::string_view end = {}) {
    MarkedText line{concat(lead, text.text, end), text.marks};
    for (Span& mark : line.marks) {
        mark = {mark.begin + lead.size(), mark.end + lead.size()};
    }
    return line;
}

/// The line diff with the equal lines that it skips.
std::vector<LinePair> withAllLines(const LineChange& change, const RowSource& source) {
    const FourValues& values = source.node.values;
    const Side only = source.phases.left.isPresent() ? Side::Left : Side::Right;
    const PlanValue& text = change.of == LinesOf::OnePlan
                                ? values[only].after
                                : (change.of == LinesOf::Starts ? values.right.before : values.right.after);
    const std::vector<std::string> all = maskedLines(text, source.secrecy, &source.masker());
    std::vector<LinePair> pairs;
    std::size_t next = 0;
    for (const LinePair& pair : change.lines) {
        if (pair.skipped == 0) {
            pairs.push_back(pair);
            next = pair.lines.right ? pair.lines.right->number : next;
        }
        for (const std::size_t end = std::min(next + pair.skipped, all.size()); next < end; ++next) {
            const DiffLine line{next + 1, {all[next]}};
            pairs.push_back({{line, line}});
        }
    }
    return pairs;
}

std::vector<LineChange> lineChangesOf(const RowSource& source) {
    std::vector<LineChange> changes = lineChanges(source, &source.masker());
    // The further diffs of a row leave out lines that its first shows, which would read here as if they were equal.
    changes.resize(std::min<std::size_t>(changes.size(), 1));
    std::erase_if(changes, [](const LineChange& change) { return change.lines.empty(); });
    return changes;
}

class WholeTextWriter {
public:
    explicit WholeTextWriter(const RowSourcePtr& root) : m_root(*root) {
        for (const Side side : bothSides) {
            m_replacePaths[side] = root->owner->changes[side].replacePaths();
        }
        write(root, 0);
    }

    std::vector<TextLine> lines;

private:
    /// Only a resource or an output has a before and an after, so nothing else has signs.
    std::string lead(const RowSource& source, Side side, std::size_t depth) const {
        const bool hasSigns = m_root.owner->changes[side].exists();
        const bool isReplaced =
            !source.parent && source.owner->isMainValue && source.owner->changes[side].action() == Action::Replace;
        return concat(hasSigns && isReplaced ? std::string(symbolOf(Action::Replace))
                                             : std::string(1, hasSigns ? signOf(source, side) : ' '),
                      std::string(1 + (2 * depth), ' '));
    }

    std::string nameOf(const RowSource& source) const {
        if (source.node.step == ValueDiff::Step::Member) {
            const std::string key = formatPath({std::string(source.node.key)});
            return concat(key.starts_with('[') ? key.substr(1, key.size() - 2) : key, " = ");
        }
        if (const std::optional<Address> address =
                source.parent || !source.owner->isMainValue || source.owner->scope.kind != Scope::Kind::Resource
                    ? std::nullopt
                    : parseAddress(source.owner->scope.name)) {
            return fmt::format("{} \"{}\" \"{}\" ", address->resource.starts_with("data.") ? "data" : "resource",
                               printable(address->type),
                               printable(address->resource.substr(address->resource.rfind('.') + 1)));
        }
        return source.parent || source.name.empty() ? "" : source.name + " = ";
    }

    std::string_view remark(const RowSource& source, Side side) const {
        const bool forces = source.node.step != ValueDiff::Step::Inward && !source.node.isInDocument() &&
                            std::ranges::count(m_replacePaths[side], source.node.path) > 0;
        if (!source.parent && source.owner->changes[side].action() == Action::Replace) {
            return "  # must be replaced";
        }
        return forces ? "  # forces replacement" : "";
    }

    static bool hasIt(const RowSource& source, Side side) {
        const auto [before, after] = ownValues(source, side);
        return source.phases[side].isPresent() && (before.exists() || after.exists());
    }

    template <typename TextOf>
    void add(const RowSource& source, bool differs, const TextOf& textOf) {
        lines.push_back({perSide([&](Side side) {
                             return hasIt(source, side) ? std::optional<MarkedText>(textOf(side)) : std::nullopt;
                         }),
                         differs && !source.owner->masked->isOfOnePlan && source.phases.left.isPresent() &&
                             source.phases.right.isPresent(),
                         std::string(trimmed(source.name))});
    }

    void write(const RowSourcePtr& source, std::size_t depth) {
        const ValueDiff& node = source->node;
        if (source->parent && node.kind == Kind::Equal && !node.isInDocument() &&
            node.step == ValueDiff::Step::Member && std::ranges::all_of(allOf(node.values), [](const PlanValue& item) {
                return !item.isUnknown() && !item.value().isSet();
            })) {
            return; // as Terraform leaves out what is null throughout
        }
        const bool isUnknown = std::ranges::any_of(allOf(node.values), &PlanValue::isUnknown);
        const bool isOneRow =
            isUnknown || node.kind == Kind::Reordered || node.kind == Kind::Formatting || node.kind == Kind::Marks;
        if (const std::vector<RowSourcePtr> inside = isOneRow ? std::vector<RowSourcePtr>() : sourcesInside(source);
            !inside.empty()) {
            writeContainer(*source, inside, depth);
        } else if (!writeText(*source, depth)) {
            writeValue(source, depth);
        }
    }

    void writeContainer(const RowSource& source, const std::vector<RowSourcePtr>& inside, std::size_t depth) {
        const ValueDiff& first = inside.front()->node;
        const std::string opening = first.step == ValueDiff::Step::Inward
                                        ? concat(functionOf(first.layer), "(")
                                        : (first.step == ValueDiff::Step::Member ? "{" : "[");
        const std::string_view closing = opening == "{" ? "}" : (opening == "[" ? "]" : ")");
        const auto shape = [&](Side side) {
            return std::tuple(hasIt(source, side), signOf(source, side) == '+', signOf(source, side) == '-');
        };
        const bool differs =
            source.parent && source.node.kind != Kind::Equal
                ? shape(Side::Left) != shape(Side::Right)
                : !source.parent && source.owner->changes.left.action() != source.owner->changes.right.action();
        add(source, differs, [&](Side side) {
            return MarkedText{concat(lead(source, side, depth), nameOf(source), opening, remark(source, side))};
        });
        for (const RowSourcePtr& child : inside) {
            write(child, depth + 1);
        }
        add(source, false, [&](Side) { return MarkedText{concat(std::string(2 + (2 * depth), ' '), closing)}; });
    }

    /// False unless it is text of several lines.
    bool writeText(const RowSource& source, std::size_t depth) {
        const std::vector<LineChange> changes = lineChangesOf(source);
        const bool isSteady = source.node.kind == Kind::Equal && !source.node.values.right.changes();
        const std::vector<std::string> steady =
            isSteady ? maskedLines(source.node.values.right.after, source.secrecy, &source.masker())
                     : std::vector<std::string>();
        const std::string indent(3 + (2 * depth), ' ');
        const auto open = [&](std::string_view comment) {
            add(source, false, [&](Side side) {
                return MarkedText{
                    concat(lead(source, side, depth), nameOf(source), "<<EOT", comment, remark(source, side))};
            });
        };
        const auto close = [&] { add(source, false, [&](Side) { return MarkedText{indent.substr(1) + "EOT"}; }); };
        for (const LineChange& change : changes) {
            open(change.of == LinesOf::Starts ? "  # before"
                                              : (change.of == LinesOf::Ends && (source.node.values.left.changes() ||
                                                                                source.node.values.right.changes())
                                                     ? "  # after"
                                                     : ""));
            for (const LinePair& pair : withAllLines(change, source)) {
                addLine(source, pair, change.of == LinesOf::OnePlan, indent);
            }
            close();
        }
        if (changes.empty() && !steady.empty()) {
            open("");
            for (const std::string& line : steady) {
                add(source, false, [&](Side) { return MarkedText{concat(" ", indent, line)}; });
            }
            close();
        }
        return !changes.empty() || !steady.empty();
    }

    void addLine(const RowSource& source, const LinePair& pair, bool isWithinPlan, const std::string& indent) {
        if (!isWithinPlan) {
            lines.push_back({each(pair.lines,
                                  [&](const std::optional<DiffLine>& line) {
                                      return line ? std::optional(withLead(" " + indent, line->content)) : std::nullopt;
                                  }),
                             pair.changed, std::string(trimmed(source.name))});
            return;
        }
        for (const Side phase : bothSides) {
            if (pair.lines[phase] && (pair.changed || phase == Side::Left)) {
                const std::string_view sign = !pair.changed ? " " : (phase == Side::Left ? "-" : "+");
                add(source, false,
                    [&](Side) { return MarkedText{concat(sign, indent, pair.lines[phase]->content.text)}; });
            }
        }
    }

    void writeValue(const RowSourcePtr& source, std::size_t depth) {
        const Row row = valueRow(source);
        const bool differs = source->node.kind != Kind::Equal;
        const PerSide<WholeValues> values = wholeValuesOf(row);
        const auto whole = perSide([&](Side side) {
            const WholeValues& cell = values[side];
            if (cell.before && cell.after && cell.before != cell.after) {
                return row.cells[side].before->kind == ShownValue::Kind::Absent
                           ? *cell.after
                           : (row.cells[side].after->kind == ShownValue::Kind::Absent
                                  ? *cell.before
                                  : concat(*cell.before, " → ", *cell.after));
            }
            return cell.after.value_or(cell.before.value_or(""));
        });
        const bool isShort = std::max(whole.left.size(), whole.right.size()) <= mostWrappedBytes;
        const bool marks = differs && isShort && hasIt(*source, Side::Left) && hasIt(*source, Side::Right);
        const PerSide<std::vector<Span>> spans =
            marks ? changedSpans(whole.left, whole.right) : PerSide<std::vector<Span>>();
        add(*source, differs, [&](Side side) {
            return withLead(lead(*source, side, depth) + nameOf(*source),
                            isShort ? MarkedText{whole[side], spans[side]} : summariesOf(row)[side],
                            remark(*source, side));
        });
    }

    const RowSource& m_root;
    PerSide<std::vector<Path>> m_replacePaths;
};

PerSide<std::string> planTitles(const RowSource& source) {
    return source.owner->masked->isOfOnePlan ? PerSide<std::string>{"", "The plan"}
                                             : PerSide<std::string>{"Left plan", "Right plan"};
}

void addHeading(WholeText& text, std::string_view words) {
    text.lines.push_back({{MarkedText{concat("  # ", words)}, MarkedText{concat("  # ", words)}}});
}

void addValues(WholeText& text, const PhaseTexts& values) {
    const bool differs = values.left && values.right && values.left != values.right;
    const PerSide<std::vector<Span>> spans =
        differs ? changedSpans(*values.left, *values.right) : PerSide<std::vector<Span>>();
    text.lines.push_back({perSide([&](Side side) {
                              return values[side] ? std::optional(withLead("  ", {*values[side], spans[side]}))
                                                  : std::nullopt;
                          }),
                          differs});
}

void addPhases(WholeText& text, const PerSide<WholeValues>& cells) {
    if (!cells.left.before && !cells.right.before && (cells.left.after || cells.right.after)) {
        addValues(text, each(cells, &WholeValues::after));
        return;
    }
    for (const auto& [heading, phase] : {std::pair{"before", &WholeValues::before}, {"after", &WholeValues::after}}) {
        if (const PhaseTexts values = each(cells, phase); values.left || values.right) {
            addHeading(text, heading);
            addValues(text, values);
        }
    }
}

void addLines(WholeText& text, const std::vector<LinePair>& pairs) {
    for (const LinePair& pair : pairs) {
        if (pair.skipped > 0) {
            addHeading(text, counted(pair.skipped, "equal line"));
        } else {
            text.lines.push_back({each(pair.lines,
                                       [](const std::optional<DiffLine>& line) {
                                           return line ? std::optional(withLead("  ", line->content)) : std::nullopt;
                                       }),
                                  pair.changed});
        }
    }
}

} // namespace

WholeText wholeText(const Row& row) {
    RowSourcePtr root = row.source;
    while (root && root->parent) {
        root = root->parent;
    }
    return root ? WholeText{planTitles(*root), WholeTextWriter(root).lines} : WholeText();
}

WholeText valueText(const Row& row) {
    if (!row.source || row.kind != RowKind::Attribute) {
        WholeText text{row.linesOf == LinesOf::OnePlan ? PerSide<std::string>{"Before", "After"}
                                                       : PerSide<std::string>{"Left plan", "Right plan"}};
        if (row.lines.empty()) {
            addPhases(text, wholeValuesOf(row));
        }
        addLines(text, row.lines);
        return text;
    }
    const RowSource& source = *row.source;
    const Side only = source.phases.left.isPresent() ? Side::Left : Side::Right;
    const bool isWithinPlan =
        !source.phases[opposite(only)].isPresent() && source.phases[only].before && source.phases[only].after;
    WholeText text{isWithinPlan ? PerSide<std::string>{"Before", "After"} : planTitles(source)};
    const std::vector<LineChange> changes = lineChangesOf(source);
    for (const LineChange& change : changes) {
        if (change.of != LinesOf::OnePlan) {
            addHeading(text, change.of == LinesOf::Starts ? "before" : "after");
        }
        addLines(text, withAllLines(change, source));
    }
    if (changes.empty() && row.linesOf == LinesOf::Whole) {
        addLines(text, row.lines);
    } else if (changes.empty() && isWithinPlan) {
        addValues(text, {wholeValuesOf(row)[only].before, wholeValuesOf(row)[only].after});
    } else if (changes.empty()) {
        addPhases(text, wholeValuesOf(row));
    }
    return text;
}

} // namespace plandiff
