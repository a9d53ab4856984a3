// One line of a comparison, ready to show. Every string is masked already, and is one line of valid UTF-8 with
// no control or direction characters. It is still plain text: escape it for any markup.
#pragma once

#include "core/base/per_side.h"
#include "core/base/text.h"
#include "core/callouts/callout_kind.h"
#include "core/compare/topic.h"
#include "core/plan/action.h"
#include "core/plan/path.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace plandiff {

enum class Group { Callouts, Changes, Context, Order, Unchanged, Expected, Saved };

enum class RowKind {
    Group,     ///< the heading of a Group
    Callout,   ///< has `advice`
    Subject,   ///< a resource, output, variable, check or other named thing; its children say what differs
    Attribute, ///< one value
    Fold,      ///< stands for its children, as in "31 become unknown"; starts closed
    List,      ///< a list in another order; its children are the elements, with their positions in the cells
    Branch,    ///< only after `nest`: a block, collection or document on the way to a difference
};

/// Text, and the parts of it that differ.
struct MarkedText {
    std::string text;
    std::vector<Span> marks;
};

/// What one plan says in a row.
struct Cell {
    /// `"a" → "b"`, or `update`. Long values are cut to a few hundred characters around what differs.
    MarkedText summary;
    /// The values in full, on attribute rows. A create has no `before`, a delete no `after`, and a value that is
    /// not part of a change only `after`.
    std::optional<std::string> before;
    std::optional<std::string> after;
    /// On the row of a resource or output that this plan has.
    std::optional<Action> action;
    /// Create or Delete, where this plan adds or removes a whole value.
    std::optional<Action> effect;
    /// On the row of a resource that this plan destroys, alone or in a replacement.
    bool destroys = false;
};

struct DiffLine {
    std::size_t number = 0; ///< from 1
    MarkedText content;
};

/// One line of a side-by-side text diff.
struct LinePair {
    PerSide<std::optional<DiffLine>> lines;
    bool changed = false;
    std::size_t skipped = 0; ///< if not 0, this stands for that many equal lines and has none itself
};

struct Advice {
    std::string kind; ///< "flip-flop"
    bool certain = false;
    std::string evidence;
    std::string cause;
    std::string cure;
    std::vector<std::string> snippet;            ///< lines to paste, such as a `moved` block
    std::string targetId;                        ///< the row to jump to, or empty
    CalloutKind callout = CalloutKind::FlipFlop; ///< what `kind` names
    std::string place;                           ///< its path, spelt as the rows spell it
};

struct RowSource;

struct Row {
    RowKind kind = RowKind::Attribute;
    Group group = Group::Changes;
    /// Unique in its report, and the same when the plans are loaded again.
    std::string id;
    std::string label;
    /// "was update, now replace, because ami changed", "forces replacement", "reordered".
    std::string note;
    PerSide<Cell> cells;

    std::string address; ///< of the resource that the row is about or lies in, or empty
    std::string module;  ///< on a resource's row; empty for the root module
    std::string type;    ///< on a resource's row, and on no other
    Path path;           ///< within the resource or subject; it stops before a secret key

    bool destroys = false;  ///< one plan destroys this resource and the other does not
    bool sensitive = false; ///< something in the cells is hidden
    std::size_t count = 0;  ///< on a Group, Fold or List: how many things it stands for

    std::vector<LinePair> lines; ///< for multi-line text
    /// Only one plan has this text, so the left lines are its `before` and the right lines its `after`.
    bool linesWithinPlan = false;
    std::shared_ptr<const Advice> advice;

    std::vector<Row> children;
    /// Set instead of `children` where they are unchanged, and so left out of reports. Callable from any thread;
    /// the cost grows with `count`.
    std::function<std::vector<Row>()> loadChildren;
    /// Set on sensitive attribute rows: the cells with nothing hidden. For the screen, on request, and nowhere else.
    std::function<PerSide<Cell>()> reveal;

    /// On the row of a resource, output, variable or the like: which of those it is.
    std::optional<Topic> topic;
    bool forcesReplacement = false;
    /// On such a row: it is among the planned changes. Its group does not tell, since one fold can hold both kinds.
    bool isPlanned = false;
    /// It only repeats or follows from other rows, so text and Markdown leave it out unless asked for all.
    bool onRequest = false;
    /// The plans say the same of it. It is shown only beside what differs.
    bool isSame = false;
    /// On the group that lists the units of two folders, which no report cuts short.
    bool isOverview = false;
    /// After `nest`: the callout that is about this very row, as "flip-flop".
    std::string badge;
    /// What `nest`, `wholeText` and `digestOf` work from.
    std::shared_ptr<const RowSource> source;
};

inline bool isResource(const Row& row) {
    return row.topic == Topic::Resource;
}

/// "flip-flop (certain)", "likely rename".
std::string titleOf(const Advice& advice);

inline bool hasCells(const Row& row) {
    return !row.cells.left.summary.text.empty() || !row.cells.right.summary.text.empty();
}

} // namespace plandiff
