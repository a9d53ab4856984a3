// Release 1.1 kept a tick by a digest of its row as the window worded it. This writes that message again, so its words
// and limits are a stored format, and never change.
#include "core/fingerprint/digest.h"
#include "core/json/canonical.h"
#include "core/review/row_digest.h"
#include "core/review/row_source.h"
#include "core/review/value_text.h"
#include "core/text/text_diff.h"
#include "core/text/yaml.h"

#include <map>

namespace plandiff {
namespace {

std::string formerReason(std::string_view reason) {
    static const std::map<std::string_view, std::string_view> known{
        {"replace_because_tainted", "it is tainted"},
        {"replace_because_cannot_update", "it cannot be updated in place"},
        {"replace_by_request", "-replace asked for it"},
        {"replace_by_triggers", "replace_triggered_by fired"},
        {"delete_because_no_resource_config", "it is not in the configuration"},
        {"delete_because_count_index", "its index is beyond count"},
        {"delete_because_each_key", "its key is not in for_each"},
        {"delete_because_no_module", "its module instance is not in the configuration"},
        {"read_because_config_unknown", "its arguments are not known yet"},
        {"read_because_dependency_pending", "something that it depends on is changing"}};
    return std::string(known.contains(reason) ? known.at(reason) : reason);
}

std::string formerAction(const Cell& cell, const Cell& other) {
    if (!cell.action) {
        return other.action ? "not in this plan" : "";
    }
    const Deed& deed = *cell.deed;
    if (cell.action == Action::Other) {
        return deed.otherActions;
    }
    std::vector<std::string> parts{deed.movedFrom.empty() ? "" : "move from " + deed.movedFrom,
                                   deed.imports ? "import" : ""};
    std::erase(parts, "");
    if (parts.empty() || cell.action != Action::NoOp) {
        const bool saysOrder = cell.action == Action::Replace && other.deed && other.deed->createsFirst;
        const std::string_view remark =
            cell.action == Action::Forget
                ? " (leaves the object, drops it from state)"
                : (deed.createsFirst ? " (create first)" : (saysOrder ? " (destroy first)" : ""));
        parts.push_back(cell.action == Action::NoOp ? "no change" : concat(nameOf(*cell.action), remark));
    }
    std::vector<std::string> paths = deed.forcedBy;
    paths.insert(paths.end(), deed.forcedByUnknown.begin(), deed.forcedByUnknown.end());
    std::ranges::sort(paths);
    constexpr std::size_t mostPaths = 6;
    const std::string reason = paths.empty() ? formerReason(deed.reason) : listed(paths, mostPaths) + " changed";
    return concat(join(parts, " and "), reason.empty() ? "" : ", because ", reason);
}

std::string formerExcerpt(const Row& row, const std::string& text, Span across, Span ownEdit) {
    const auto isUnknown = [&](Side side) {
        return row.cells[side].after && row.cells[side].after->kind == ShownValue::Kind::Unknown;
    };
    if (!row.startsDiffer && onEitherSide(isUnknown) && text.size() > 80) {
        return text.substr(0, 48) + "…";
    }
    const Span edit = across != Span() ? across : ownEdit;
    const Span focus = across != Span() ? across : Span{ownEdit.begin, ownEdit.begin};
    const std::size_t most =
        text.front() != '"' ? 320 : (edit == Span() ? 160 : std::min<std::size_t>(160, edit.end - edit.begin + 64));
    if (text.size() <= most + 12) {
        return text;
    }
    const std::size_t lead =
        std::max(most / 4, (most - std::min(most, focus.end - focus.begin)) * (focus.begin < focus.end ? 2 : 1) / 3);
    const std::size_t begin =
        focus.end + (most / 4) <= most || focus.begin <= lead ? 0 : std::min(focus.begin - lead, text.size() - most);
    return concat(begin > 0 ? "…" : "", text.substr(begin, most), begin + most < text.size() ? "…" : "");
}

/// An object ended in `…` where empty members were left out, and a long one had its long members cut.
std::string formerContainer(const PlanValue& value, const Secrecy& secrecy, const Masker& masker) {
    if (!value.isContainer() || value.isUnknown() || masker.hides(value, secrecy)) {
        return showValue(value, secrecy, &masker).text;
    }
    std::vector<std::string> parts;
    for (std::size_t i = 0; value.isArray() && i < value.value().size(); ++i) {
        parts.push_back(formerContainer(value.element(i), secrecy.element(i, value.value()), masker));
    }
    std::vector<std::string_view> keys = value.keys();
    const auto isEmpty = [&](std::string_view key) { return value.member(key).isEmpty(); };
    const bool isShortened = !std::ranges::all_of(keys, isEmpty) && std::erase_if(keys, isEmpty) > 0;
    for (const std::string_view key : keys) {
        const PlanValue member = value.member(key);
        parts.push_back(
            concat(masker.showsKey(key, secrecy, &member) ? keyText(key) : std::string(masker.placeholder()), " = ",
                   formerContainer(member, secrecy.member(key, value.value()), masker)));
    }
    const auto whole = [&] { return concat("{", join(parts, ", "), isShortened ? ", …}" : "}"); };
    std::size_t size = whole().size();
    for (std::size_t i = keys.size(); keys.size() > 1 && i-- > 0 && size > 320;) {
        if (const std::size_t most = keyText(keys[i]).size() + 3 + 64; parts[i].size() > most) {
            size -= parts[i].size();
            parts[i] = parts[i].substr(0, most) + "…";
            size += parts[i].size();
        }
    }
    return value.isArray() ? concat("[", join(parts, ", "), "]") : whole();
}

std::string formerText(const Row& row, Shared<ShownValue> Cell::* phase, Side side) {
    const ShownValue& shown = *(row.cells[side].*phase);
    const RowSource& source = *row.source;
    const Transition& values = source.node.values[side];
    return shown.holdsObject && !source.node.isExpression
               ? formerContainer(phase == &Cell::before ? values.before : values.after, source.secrecy, source.masker())
               : shown.text;
}

Span formerSpan(const Row& row, Shared<ShownValue> Cell::* phase, Side side) {
    const auto& left = row.cells.left.*phase;
    const auto& right = row.cells.right.*phase;
    if (!left || !right || left == right) {
        return {};
    }
    const bool isComparable = left->text.front() == right->text.front() && left->text.front() != '(';
    return isComparable ? changedSpan(formerText(row, phase, Side::Left), formerText(row, phase, Side::Right))[side]
                        : Span{0, formerText(row, phase, side).size()};
}

std::string formerValues(const Row& row, Side side) {
    const Cell& cell = row.cells[side];
    if (!cell.hasValue()) {
        return {};
    }
    if (row.advice && row.cells.left.effect && row.cells.right.effect &&
        row.cells.left.effect != row.cells.right.effect) {
        return cell.effect == Action::Delete ? "deletes it" : "creates it";
    }
    const auto textOf = [&](Shared<ShownValue> Cell::* phase, bool differs) {
        const bool isUnseen = side == Side::Right && differs && row.cells.left.*phase == cell.*phase;
        const bool isChanged = phase == &Cell::after && cell.changes && cell.before == cell.after;
        std::string text = formerText(row, phase, side);
        const std::string_view word = isUnseen ? "differs" : "changed";
        if (isUnseen || isChanged) {
            (cell.*phase)->kind == ShownValue::Kind::Hidden ? text.insert(text.size() - 1, concat(", ", word))
                                                            : text.append(concat(" (", word, " in a hidden part)"));
        }
        const ValueDiff& node = row.source->node;
        if (node.isInDocument() && node.layer == Layer::Yaml && node.step == ValueDiff::Step::Member &&
            (cell.*phase)->kind != ShownValue::Kind::Absent && (cell.*phase)->kind != ShownValue::Kind::Container) {
            const std::string bare = text.front() == '"' ? text.substr(1, text.size() - 2) : text;
            return concat(node.key, ": ", isPlainYamlString(bare) ? bare : text);
        }
        return text;
    };
    const Span starts = formerSpan(row, &Cell::before, side);
    const Span ends = formerSpan(row, &Cell::after, side);
    if (!cell.before || !cell.after || !cell.changes) {
        const std::string text = formerExcerpt(
            row, cell.after ? textOf(&Cell::after, row.endsDiffer) : textOf(&Cell::before, row.startsDiffer),
            ends != Span() ? ends : starts, {});
        return text + (cell.effect == Action::Delete ? " → (removed)" : "");
    }
    const std::string before = textOf(&Cell::before, row.startsDiffer);
    const std::string after = textOf(&Cell::after, row.endsDiffer);
    const PerSide<Span> own = changedSpan(before, after);
    if (cell.effect && cell.latest().text.starts_with('{')) {
        return "adds " + formerExcerpt(row, after, ends, own.right);
    }
    if (cell.effect && before.starts_with('{')) {
        return row.cells[opposite(side)].after == cell.before
                   ? "removes it"
                   : "removes " + formerExcerpt(row, before, starts, own.left);
    }
    return concat(formerExcerpt(row, before, starts, own.left), " → ", formerExcerpt(row, after, ends, own.right));
}

class FormerMessage {
public:
    explicit FormerMessage(const Row& row) {
        if (row.fold == Fold::SameEdit && row.children.front().kind == RowKind::Subject) {
            addRepeat(row);
        } else if (row.kind == RowKind::Subject) {
            addSubject(row, false);
        } else if (row.kind == RowKind::Attribute && row.source) {
            addValue(row, row.name);
        }
    }

    std::string text;

private:
    void addRepeat(const Row& fold) {
        const Row& value = fold.children.front().children.front();
        add(fold.name);
        for (const Side side : bothSides) {
            add(value.source ? formerValues(value, side) : "");
            add("");
        }
        std::ranges::for_each(fold.children, [&](const Row& subject) { addSubject(subject, true); });
    }

    void addSubject(const Row& subject, bool isUnderRepeat) {
        add(subject.name);
        for (const Side side : bothSides) {
            add(formerAction(subject.cells[side], subject.cells[opposite(side)]));
            add("");
            if (subject.cells[side].destroys && isResource(subject) && subject.source) {
                add(subject.source->owner->changes[side].before().member("id"));
            }
        }
        std::map<Fold, std::vector<const Row*>> values;
        const Rows contents = subject.loadChildren ? subject.loadChildren() : Rows();
        collect(subject.loadChildren ? contents : subject.children, values);
        if (isUnderRepeat) {
            addValues(values[Fold::None]);
        } else {
            addTree(values[Fold::None], 0);
        }
        if (const std::size_t count = values[Fold::Repeated].size(); count > 0) {
            addFold(concat(counted(count, "value"), count == 1 ? " that repeats" : " that repeat", " another row"),
                    values[Fold::Repeated]);
        }
        if (const std::size_t count = values[Fold::Computed].size(); count > 0) {
            addFold(counted(count, "attribute") + " known after apply or left unset", values[Fold::Computed]);
        }
    }

    static void collect(const Rows& children, std::map<Fold, std::vector<const Row*>>& values) {
        for (const Row& row : children) {
            if (row.kind != RowKind::Attribute) {
                collect(row.children, values);
            } else if (row.source &&
                       (row.placing.joins == Fold::None || row.cells.left.before || row.cells.right.before ||
                        row.endsDiffer || row.source->node.values.right.after.value().isSet())) {
                const bool isRepeated = row.placing.joins == Fold::Repeated;
                std::vector<const Row*>& rows =
                    values[row.source->node.isConsequence ? Fold::Computed
                                                          : (isRepeated ? Fold::Repeated : Fold::None)];
                rows.insert(std::ranges::upper_bound(rows, row.placing.serial, {},
                                                     [](const Row* one) { return one->placing.serial; }),
                            &row);
            }
        }
    }

    void add(std::string_view piece) { text += concat(std::to_string(piece.size()), ":", piece); }

    void add(const PlanValue& value) {
        for (const json::Value part : {value.value(), value.unknownMask(), value.sensitiveMask()}) {
            add(json::canonical(part));
        }
    }

    void addHeading(std::string_view label) {
        add(label);
        for (int emptyPieces = 0; emptyPieces < 4; ++emptyPieces) {
            add("");
        }
    }

    static std::string labelBelow(const RowSource& source, std::size_t start) {
        const std::string_view rest = trimmed(std::string_view(source.name).substr(start));
        return std::string(source.name.empty() ? "value" : rest.substr(rest.starts_with('.') ? 1 : 0));
    }

    void addValue(const Row& row, std::string_view label) {
        add(label);
        for (const Side side : bothSides) {
            add(formerValues(row, side));
            add("");
            const bool isNewInOther = !row.cells[side].hasValue() && !row.cells[opposite(side)].before;
            add(isNewInOther ? PlanValue() : row.source->node.values[side].before);
            add(isNewInOther ? PlanValue() : row.source->node.values[side].after);
        }
    }

    void addFold(const std::string& label, const std::vector<const Row*>& rows) {
        addHeading(label);
        addValues(rows);
    }

    void addValues(const std::vector<const Row*>& rows) {
        std::ranges::for_each(rows, [&](const Row* row) { addValue(*row, labelBelow(*row->source, 0)); });
    }

    /// The outermost place on the way to the row whose name is longer than `length`.
    static RowSourcePtr placeBelow(const Row& row, std::size_t length) {
        RowSourcePtr place = row.source;
        while (place->parent && place->parent->name.size() > length) {
            place = place->parent;
        }
        return place;
    }

    /// A place had a row of its own if several rows lay in it, or anything equal did.
    void addTree(const std::vector<const Row*>& rows, std::size_t start, std::size_t passed = 0) {
        std::vector<std::pair<RowSourcePtr, std::vector<const Row*>>> places;
        for (const Row* row : rows) {
            const RowSourcePtr place = placeBelow(*row, std::max(start, passed));
            (places.empty() || places.back().first != place ? places.emplace_back(place, std::vector<const Row*>())
                                                            : places.back())
                .second.push_back(row);
        }
        for (const auto& [place, inside] : places) {
            if (inside.front()->source == place || inside.back()->source == place) {
                addValue(*inside.front(), labelBelow(*inside.front()->source, start));
                continue;
            }
            const std::size_t end = place->name.size();
            const auto isEqual = [](const RowSourcePtr& part) { return part->node.kind == ValueDiff::Kind::Equal; };
            if (placeBelow(*inside.front(), end) == placeBelow(*inside.back(), end) &&
                std::ranges::none_of(sourcesInside(place), isEqual)) {
                addTree(inside, start, end);
            } else {
                addHeading(labelBelow(*place, start));
                addTree(inside, end);
            }
        }
    }
};

} // namespace

std::string formerDigestOf(const Row& row, std::string_view key) {
    const std::string message = FormerMessage(row).text;
    return message.empty() ? "" : hmacSha256(key, message);
}

} // namespace plandiff
