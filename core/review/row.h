// One row of a review. It holds facts and no sentences: `wording` makes those. Every string is plan text that is
// masked already, and is one line of valid UTF-8 with no control or direction characters.
#pragma once

#include "core/base/shared.h"
#include "core/base/text.h"
#include "core/compare/topic.h"
#include "core/plan/action.h"
#include "core/plan/path.h"
#include "core/review/note.h"

#include <functional>
#include <memory>

namespace plandiff {

/// In the order of a report.
enum class Group : std::uint8_t {
    Units,
    Risks,
    Causes,
    Callouts,
    SharedByUnits,
    Changes,
    Context,
    Saved,
    Both, ///< the edits that both plans make
    Expected,
    Order,
    Unchanged
};

enum class RowKind : std::uint8_t {
    Group,     ///< the heading of a Group
    Callout,   ///< has `advice`
    Statement, ///< says something about other rows, as a risk or a cause does
    Subject,   ///< a resource, output, check or other named thing; its children say what differs
    Branch,    ///< a block, collection or document that several rows lie in
    Attribute, ///< one value; it opens if the value has parts
    Fold,      ///< stands for its children, as `fold` says
    List,      ///< a list in another order; it opens to both orders
};

enum class Fold : std::uint8_t {
    None,
    // Of values within one resource
    Computed,   ///< known after apply or left unset, as follows from the action
    Reset,      ///< the same, where a replaced object had a value that somebody may have chosen
    Repeated,   ///< what another row says already, as `tags_all` does of `tags`
    Blanks,     ///< zero, empty and null for one another
    Unknowns,   ///< values of elements that turn unknown
    Undecided,  ///< of a new resource: what the provider will decide
    Defaults,   ///< of a new resource: what is false, and set by no argument
    MoreValues, ///< of a data source, past the first few
    Unchanged,
    // Of values, across resources too
    SameEdit,
    Substitution,
    NewAttributes, ///< that one version of a provider lacks
    ServerValues,  ///< that the server gives out or moves
    NowKnown,      ///< unknown in the earlier plan, and known in the later
    // Of whole resources and other subjects
    Instances,    ///< of one block, to which the same is done
    NewInstances, ///< of one block: first a Shared fold, and then each with what it has of its own
    Shared,
    Renamed, ///< one object that is deleted, and created under another address
    Halves,  ///< the delete and the create of such an object
    Moves,
    Shifted, ///< instances that only take the values of their neighbours
    Done,
    SharedCreates, ///< what both plans create or read
    IdleModule,    ///< edits to the code of a module that plans the same
    Refreshed,     ///< drift that nobody caused
    OwnDrift,      ///< of each of two states
    Restated,      ///< context whose difference another row shows
    Echoes,        ///< the same again in other sections
    Tool,
    // Of other things
    SamePlaces, ///< the further places of one callout
    SourceFile,
    Rule,
    CoveredByRules,
    UnusedRules,
    ExpiredRules,
    QuietUnits,
};

/// Whether the values of such a fold only follow from the action or from other rows.
inline bool onlyFollows(Fold fold) {
    return fold == Fold::Computed || fold == Fold::Reset || fold == Fold::Repeated;
}

/// Text, and the parts of it that differ.
struct MarkedText {
    std::string text;
    std::vector<Span> marks;
};

/// A value in the style of HCL.
struct ShownValue {
    enum class Kind : std::uint8_t { Absent, Null, Unknown, Hidden, String, Container, Other };

    Kind kind = Kind::Other;
    bool hidesSome = false;
    bool holdsText = false; ///< a document or several lines, which read badly as one quoted string
    bool holdsObject = false;
    bool holdsExpression = false; ///< shown as `(uses var.a)`, so two that differ can read the same
    bool isCut = false;           ///< only on the row of a part, which opens to the rest
    std::uint32_t elements = 0;   ///< of a list
    std::string text;
    /// A shorter form, if it has one: without the null and empty members of its blocks, or, for a list that is
    /// reordered, just the names of its elements.
    std::string brief;

    const std::string& shortText() const { return brief.empty() ? text : brief; }
    bool isSet() const { return kind > Kind::Null; }
    bool operator==(const ShownValue&) const = default;
};

/// The particulars of an action.
struct Deed {
    std::string otherActions; ///< as the plan spells them, where we do not know them
    std::string movedFrom;
    std::string movedTo;                        ///< only where the row goes by the old address
    std::string reason;                         ///< Terraform's `action_reason`
    std::vector<std::string> forcedBy;          ///< the paths that force a replacement, and change
    std::vector<std::string> forcingAttributes; ///< those that the paths of `forcedBy` start with
    std::vector<std::string> forcedByUnknown;
    bool createsFirst = false;
    bool forgets = false;
    bool imports = false;

    bool operator==(const Deed&) const = default;
};

/// What one plan says in a row.
struct Cell {
    /// A create has no `before`, a delete no `after`, and a value that is not part of a change only `after`.
    Shared<ShownValue> before;
    Shared<ShownValue> after;
    bool changes = false; ///< even where the two read the same, as secrets do
    /// Create or Delete, where this plan adds or removes the value as a whole.
    std::optional<Action> effect;

    /// On the row of a resource or output that this plan has.
    std::optional<Action> action;
    bool destroys = false; ///< alone or in a replacement
    std::shared_ptr<const Deed> deed;

    bool hasValue() const { return before || after; }
    const ShownValue& latest() const { return after ? *after : *before; }
};

struct DiffLine {
    std::size_t number = 0; ///< from 1
    MarkedText content;
};

/// One line of a side-by-side text diff.
struct LinePair {
    PerSide<std::optional<DiffLine>> lines;
    bool changed = false;
    bool differsUnseen = false; ///< only in a part that is hidden
    std::size_t skipped = 0;    ///< if not 0, this stands for that many lines and has none itself
    std::string heading;        ///< the block or section that a changed stretch starts in
};

/// What the two sides of a row's lines are.
enum class LinesOf : std::uint8_t {
    Ends,    ///< what each plan ends with
    Starts,  ///< what each plan starts from
    OnePlan, ///< one plan's before and after
    Whole,   ///< a text that comes or goes; both sides have every line
};

/// A value that tells which object a row is about.
struct Identifier {
    std::string name;
    std::string value;
};

struct Advice;
struct Stake;
struct Reason;
struct RowSource;
struct Unit;
struct Row;
using Rows = std::vector<Row>;

struct Row {
    RowKind kind = RowKind::Attribute;
    Group group = Group::Changes;
    Fold fold = Fold::None;
    /// On the row of a resource, output, variable or the like: which of those it is.
    std::optional<Topic> topic;

    std::string id;   ///< unique in its report, and the same when the plans are loaded again
    std::string name; ///< an address, or the whole path of a value
    /// Where each key, element and document of that path ends in `name`.
    std::vector<std::uint32_t> stepEnds;
    std::uint32_t nameStart = 0; ///< the part before it is the name of the branch above
    Notes notes;
    PerSide<Cell> cells;

    std::string unit;    ///< in a review of folders
    std::string address; ///< of the resource that the row is about or lies in, or empty
    std::string module;  ///< on a resource's row; empty for the root module
    std::string type;    ///< on a resource's row, and on no other
    Path path;           ///< within the resource or subject; it stops before a secret key
    std::vector<Identifier> identity;

    /// Between the plans, even where the two read the same.
    bool startsDiffer = false;
    bool endsDiffer = false;
    bool destroys = false;  ///< one plan destroys this resource and the other does not
    bool sensitive = false; ///< something in the cells is hidden
    bool forcesReplacement = false;
    bool isPlanned = false;        ///< its subject is among the planned changes
    bool isSection = false;        ///< `name` says by itself what kind of thing it is
    bool isInNamedElement = false; ///< the step before its last is one such as `[name="web"]`
    bool hasParts = false;         ///< its one value comes, goes or stays whole, and its children are the parts of that
    /// It only repeats or follows from other rows, so text and Markdown leave it out unless asked for all.
    bool onRequest = false;
    /// No plan edits it, or both say the same of it. Only the window shows it.
    bool isSame = false;
    std::size_t count = 0; ///< on a Group, Fold or List: how many things it stands for

    LinesOf linesOf = LinesOf::Ends;
    std::vector<LinePair> lines; ///< for text of several lines

    std::shared_ptr<const Advice> advice; ///< on a callout, and on the row that a callout is about
    std::shared_ptr<const Reason> reason; ///< on a statement of why
    std::shared_ptr<const Unit> summary;  ///< on the row of a unit
    std::shared_ptr<const Stake> stake;   ///< on a statement of what is at stake
    std::string targetId;                 ///< the row that a callout or statement leads to

    /// What `arrange` goes by.
    struct Placing {
        Fold joins = Fold::None;    ///< the fold that it belongs in by its nature, if there are enough like it
        std::uint64_t likeness = 0; ///< equal for rows of one fold; for a value, a hash of its place and its values
        std::uint32_t serial = 0;   ///< its position before folding: the most important first
        int rank = 0;
        /// The one piece of text in which its values differ, in their places.
        std::shared_ptr<const PerSide<Cell>> pieces;
    } placing;

    Rows children;
    /// Set instead of `children` where those are many or seldom read. Callable from any thread.
    std::function<Rows()> loadChildren;
    /// Set on sensitive attribute rows: the row with nothing hidden. For the screen, on request, and nowhere else.
    std::function<Row()> reveal;
    /// What `wholeText`, `ruleFor` and `digestOf` work from.
    std::shared_ptr<const RowSource> source;
};

inline bool isResource(const Row& row) {
    return row.topic == Topic::Resource;
}

/// It has values side by side, and not an action.
inline bool showsValues(const Row& row) {
    return row.cells.left.hasValue() || row.cells.right.hasValue();
}

inline bool showsActions(const Row& row) {
    return row.cells.left.action || row.cells.right.action;
}

inline bool hasCells(const Row& row) {
    return showsValues(row) || showsActions(row);
}

/// A default report prints it.
inline bool isProminent(const Row& row) {
    return !row.onRequest && !row.isSame;
}

bool says(const Row& row, Say say);
bool showsSameValues(const PerSide<Cell>& first, const PerSide<Cell>& second);

/// Calls `visit` with each child, loading them if need be.
template <typename Visit>
void forEachChild(const Row& row, const Visit& visit) {
    const Rows loaded = row.loadChildren ? row.loadChildren() : Rows();
    for (const Row& child : row.loadChildren ? loaded : row.children) {
        visit(child);
    }
}

/// Fewer rows than this are made or folded in a few milliseconds.
inline constexpr std::size_t rowsWorthAThread = 250;

/// Takes from the row, and from those below it, what no report prints: sources, `reveal` and unchanged values.
void keepOnlyPrinted(Row& row);

/// `isTaken` has an item for each row.
void eraseTaken(Rows& rows, const std::vector<bool>& isTaken);

/// A closed row that stands for `members`.
Row foldOf(Fold fold, Rows members);

/// With its rows adopted.
Row makeGroup(Group group, std::size_t count, Rows rows);

/// Gives the rows below `parent` their group, unit, address and id, also those that are loaded later. An id depends
/// on the names that lead to the row, so it survives a reload.
void adoptChildren(Row& parent);

} // namespace plandiff
