// How a person's review ended, as Markdown for a pull request.
#pragma once

#include "core/review/report.h"

namespace plandiff {

/// A flag, a note or both.
struct RowRemark {
    std::string place; ///< as `placeInWords` gives it
    std::string text;
    bool isFlagged = false;
    bool isStale = false; ///< the difference has changed since
};

struct ReviewOutcome {
    enum class Decision : std::uint8_t { None, Approved, ChangesRequested };

    Decision decision = Decision::None;
    std::string comment;
    std::string source; ///< the revision that the receipt is for
    std::string scheme;
    PerSide<std::string> names; ///< of the plans, printable: their paths on this machine mean nothing to others
    std::size_t viewed = 0;
    std::size_t total = 0;
    std::vector<RowRemark> remarks;
};

/// A row's unit, resource and label, so that it can be found without the rows above it.
std::string placeInWords(const Row& row);

/// The risks and the removed units that still have resources, and then each resource that the right plan destroys and
/// no risk is about.
std::vector<const Row*> rowsAtStake(const Report& report);
std::string stakeInWords(const Row& row);
/// "loses data 1 · widens access 2". Empty if nothing is at stake.
std::string stakesInFewWords(const Report& report);

/// What the reviewer wrote stays Markdown, and plan text does not.
std::string summaryAsMarkdown(const Report& report, const ReviewOutcome& outcome);

/// The same as notices, which every format of a report prints.
Notes asNotices(const ReviewOutcome& outcome);

} // namespace plandiff
