// Every sentence of a review. Nothing reads these back: what a program needs to know is in the rows.
#pragma once

#include "core/review/report.h"

namespace plandiff {

/// What a row is called: an address, a whole path, or words such as "3 moves with no other edit".
std::string labelOf(const Row& row);
/// The same without the first `start` bytes of a path, which a row above has said.
std::string labelFrom(const Row& row, std::size_t start);
inline std::string shortLabelOf(const Row& row) {
    return labelFrom(row, row.nameStart);
}
/// The label is all plan text, and no words of ours.
bool isLabelAName(const Row& row);

/// All that stands beside a row, as one phrase. It leaves out that the row forces a replacement, and its badge.
std::string noteOf(const Row& row);
/// With `namesAll`, a notice cuts no list of names short.
std::string inWords(const Note& note, bool namesAll = false);
/// As many as fit in `room` bytes, and at least one; the rest are counted.
std::string listedWithin(const std::vector<std::string>& names, std::size_t room);
std::string placesInWords(const std::vector<Place>& places, std::size_t room = 130);
/// Of a row of the "Why" group. `labelOf` and `noteOf` of the row give these.
std::string labelOf(const Reason& reason);
/// For a narrow list: what tells one cause from another comes first.
std::string briefLabelOf(const Reason& reason);
std::string noteOf(const Reason& reason);
inline constexpr std::string_view forcesReplacement = "forces replacement";
/// The callout that is about this very row, as in "possible flip-flop"; else empty.
std::string badgeOf(const Row& row);
/// `name = "web", id = "i-1"`.
std::string identityOf(const Row& row);

/// What each plan says in a row: `"a" → "b"`, or `update`. Of a long value, only text that is the same throughout is
/// cut. The marks are on what differs.
PerSide<MarkedText> summariesOf(const Row& row, bool isUncut = false);

/// That plan leaves a long value as it is, and the other plan's cell starts from it.
bool goesWithoutSaying(const Row& row, Side side);
/// `summariesOf`, with `{…}` for a value whose parts or lines are laid out below.
PerSide<MarkedText> outlinesOf(const Row& row);

struct WholeValues {
    std::optional<std::string> before;
    std::optional<std::string> after;
};
/// With nothing cut, and with a remark where two values differ and read the same.
PerSide<WholeValues> wholeValuesOf(const Row& row);

/// One line of a line diff, cut only between the stretches that differ.
MarkedText lineText(const LinePair& pair, Side side, bool isUncut = false);
/// What that adds to a line which reads like the other and is not.
std::string_view remarkOnLine(const LinePair& pair, Side side);
/// What the two sides of a row's lines are called.
PerSide<std::string_view> sideNamesOf(LinesOf lines);

/// What the plans do to the resource of that row, as one phrase: "no change │ update", "create (in both)". Empty for a
/// row whose cells hold no action.
std::string actionsOf(const Row& row);
/// "replace (create first), because ami changed".
std::string actionInWords(const Row& row, Side side);
/// "2 updates, 1 replacement, 31 untouched".
std::string actionsInWords(const ActionCounts& counts);

/// "loses data".
std::string_view kindInWords(RiskKind kind);
/// "retention_in_days is cut from 365 days to 1".
std::string inWords(const Happening& happening);
std::string labelOf(const Stake& stake, bool saysKind = true);
std::string noteOf(const Stake& stake);

/// "flip-flop (certain)", "likely rename".
std::string titleOf(const Advice& advice);
std::string kindInWords(CalloutKind kind);
struct AdviceText {
    std::string evidence;
    std::string cause;
    std::string cure;
    PerSide<std::string> cells; ///< a few words on what each plan does
};
AdviceText inWords(const Advice& advice);
/// For a callout that is not about one resource: "3 resources", "left plan".
std::string subjectOf(const Advice& advice);

/// "Planned changes differ: 3 resources, 1 newly destroyed. 1 flip-flop."
std::string headlineOf(const Report& report);
/// "3 resources, 1 newly destroyed", if the headline says no more than that of the verdict; else empty.
std::string countsOfPlainDifference(const Report& report);
/// "the code, var.build; the left plan was applied". Empty if the plans are the same.
std::string whatChanged(const Report& report);
/// "2 updates, 1 replacement; both destroy aws_instance.web".
std::string whatBothDo(const Report& report);
/// The lines under the headline, each with its title.
std::vector<std::pair<std::string_view, std::string>> answersOf(const Report& report);
/// Whole sentences that qualify the report.
std::vector<std::string> noticesOf(const Report& report, bool namesAll = false);
/// "Terraform 1.15.5", or "12 units".
std::string originOf(const PlanSummary& plan);

/// What the overview of two folders says of a unit.
std::string inWords(const Unit& unit);
/// For a row whose cells give the actions of each side.
std::string inFewWords(const Unit& unit);

} // namespace plandiff
