#include "core/report/review_summary.h"

#include "core/base/unicode.h"
#include "core/report/markdown_text.h"
#include "core/review/stake.h"
#include "core/units/folder_report.h"
#include "core/wording/wording.h"

#include <map>
#include <set>

#include <fmt/format.h>

namespace plandiff {
namespace {

void collectStakes(const Rows& rows, std::vector<const Row*>& risks, std::vector<const Row*>& destroyed) {
    for (const Row& row : rows) {
        if (row.summary && row.summary->kind == UnitKind::LeftOnly) {
            // Its plan is never applied, so what it has stays behind.
            if (row.summary->existing > 0) {
                risks.push_back(&row);
            }
        } else if (row.stake && row.stake->resources == 1) {
            risks.push_back(&row);
        } else if (isResource(row) && row.cells.right.destroys) {
            destroyed.push_back(&row);
        } else if (!row.topic) {
            collectStakes(row.children, risks, destroyed);
        }
    }
}

std::string decisionInWords(const ReviewOutcome& outcome) {
    return outcome.decision == ReviewOutcome::Decision::Approved ? "Approved" : "Changes requested";
}

constexpr std::string_view staleRemark = " (the difference has changed since)";

} // namespace

std::string placeInWords(const Row& row) {
    const std::string label = labelOf(row);
    if (row.summary) {
        return printable(row.address);
    }
    return concat(row.unit, row.unit.empty() || row.kind == RowKind::Group ? "" : ": ",
                  row.address.empty() || contains(label, row.address) ? "" : row.address + " ", label);
}

std::vector<const Row*> rowsAtStake(const Report& report) {
    std::vector<const Row*> stakes;
    std::vector<const Row*> destroyed;
    collectStakes(report.review, stakes, destroyed);
    std::set<std::pair<std::string_view, std::string_view>> named;
    for (const Row* risk : stakes) {
        named.emplace(risk->unit, risk->address);
    }
    for (const Row* row : destroyed) {
        if (named.emplace(row->unit, row->address).second) {
            stakes.push_back(row);
        }
    }
    return stakes;
}

std::string stakeInWords(const Row& row) {
    if (row.summary) {
        return concat(printable(row.summary->name), ": ", inFewWords(*row.summary));
    }
    const std::string more = isResource(row) ? actionInWords(row, Side::Right) : noteOf(row);
    return concat(row.unit, row.unit.empty() ? "" : ": ", row.stake ? labelOf(*row.stake) : labelOf(row),
                  more.empty() ? "" : ": ", more);
}

std::string stakesInFewWords(const Report& report) {
    std::map<RiskKind, std::size_t> risks;
    std::size_t destroyed = 0;
    std::size_t orphaned = 0;
    for (const Row* row : rowsAtStake(report)) {
        if (row->summary) {
            orphaned += row->summary->existing;
        } else {
            ++(row->stake ? risks[row->stake->kind] : destroyed);
        }
    }
    std::vector<std::string> parts;
    parts.reserve(risks.size() + 2);
    for (const auto& [kind, count] : risks) {
        parts.push_back(concat(kindInWords(kind), " ", grouped(count)));
    }
    if (destroyed > 0) {
        parts.push_back(concat("destroys ", grouped(destroyed), risks.empty() ? "" : " more"));
    }
    if (orphaned > 0) {
        parts.push_back(concat("orphans ", grouped(orphaned)));
    }
    return join(parts, " · ");
}

std::string summaryAsMarkdown(const Report& report, const ReviewOutcome& outcome) {
    constexpr std::size_t mostStakes = 30;
    std::string text = fmt::format("### {}: {}\n\n", decisionInWords(outcome), codeSpan(outcome.names.right));
    text += outcome.comment.empty() ? "" : outcome.comment + "\n\n";
    text += report.isOfOnePlan ? "" : fmt::format("Compared with {}. ", codeSpan(outcome.names.left));
    text += safeProse(headlineOf(report));
    text += outcome.total == 0 ? "" : fmt::format(" {} of {} viewed.", grouped(outcome.viewed), grouped(outcome.total));
    if (outcome.decision == ReviewOutcome::Decision::Approved) {
        text += fmt::format("\n\nThe receipt is for revision {}, with {}.", codeSpan(printable(outcome.source)),
                            codeSpan(outcome.scheme));
    }
    text += '\n';
    const auto addList = [&](std::string_view title, const std::vector<std::string>& items) {
        text += items.empty() ? "" : fmt::format("\n**{}**\n- {}\n", title, join(items, "\n- "));
    };
    std::vector<std::string> stakes;
    const std::vector<const Row*> rows = rowsAtStake(report);
    for (std::size_t i = 0; i < std::min(rows.size(), mostStakes + 1); ++i) {
        stakes.push_back(i < mostStakes ? safeProse(stakeInWords(*rows[i]))
                                        : fmt::format("and {} more", grouped(rows.size() - i)));
    }
    addList("At stake", stakes);
    for (const bool areFlagged : {true, false}) {
        std::vector<std::string> items;
        for (const RowRemark& remark : outcome.remarks) {
            if (remark.isFlagged == areFlagged) {
                items.push_back(concat(codeSpan(remark.place), remark.text.empty() ? "" : ": ", remark.text,
                                       remark.isStale ? staleRemark : ""));
            }
        }
        addList(areFlagged ? "Flagged" : "Notes", items);
    }
    return text;
}

Notes asNotices(const ReviewOutcome& outcome) {
    Notes notices;
    const auto add = [&](std::string_view lead, std::string_view words) {
        notices.push_back(
            {Say::Reason, {printable(concat(lead, words.empty() ? "" : ": ", replaced(words, "\n", " ")))}});
    };
    if (outcome.decision != ReviewOutcome::Decision::None) {
        add(decisionInWords(outcome) + " by the reviewer", outcome.comment);
    }
    for (const RowRemark& remark : outcome.remarks) {
        add(concat(remark.isFlagged ? "The reviewer flagged " : "The reviewer's note on ", remark.place,
                   remark.isStale ? staleRemark : ""),
            remark.text);
    }
    return notices;
}

} // namespace plandiff
