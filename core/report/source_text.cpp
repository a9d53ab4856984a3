#include "core/report/source_text.h"

#include "core/base/unicode.h"
#include "core/compare/source_edits.h"
#include "core/review/line_changes.h"
#include "core/review/links.h"
#include "core/review/saved_rows.h"
#include "core/secrets/shown_sources.h"

namespace plandiff {
namespace {

struct FileLine {
    std::size_t number = 0;
    std::string clear; ///< only to compare
    std::string shown;
    bool isInBlock = false;
};

std::string addressOfOwner(const SourceItem& item) {
    return concat(item.module.empty() ? "" : concat("module.", replaced(item.module, ".", ".module."), "."),
                  item.owner);
}

/// Only what the outline has goes through, and the braces that close blocks. So no comment does.
std::vector<FileLine> linesOfFile(const SourceFile& file, const SourceMasker& masker, std::string_view block) {
    const std::vector<std::string_view> raw = split(file.text, '\n');
    std::vector<FileLine> lines(raw.size());
    for (const SourceItem& item : outlineOf(file)) {
        for (const SourceLine& line : item.lines) {
            if (line.number > 0 && line.number <= lines.size()) {
                FileLine& own = lines[line.number - 1];
                own.shown += concat(own.clear.empty() ? "" : " ", masker.masked(item, line));
                own.clear += SourceMasker::inClear(line);
                own.isInBlock = own.isInBlock || addressOfOwner(item) == block;
            }
        }
    }
    for (std::size_t i = 0; i < lines.size(); ++i) {
        FileLine& line = lines[i];
        line.number = i + 1;
        if (line.clear.empty() && isOneOf(trimmed(raw[i]), {"}", "},", "lifecycle {"})) {
            line.clear = line.shown = trimmed(raw[i]);
        } else if (!line.clear.empty() && !line.clear.ends_with('{') && line.shown == line.clear &&
                   trimmed(raw[i]).ends_with('{')) {
            line.shown += " {";
        } else if (std::ranges::count(line.clear, '{') > std::ranges::count(line.clear, '}') &&
                   trimmed(raw[i]).ends_with('}') && !contains(raw[i], "#") && !contains(raw[i], "//")) {
            line.shown += " }"; // a block of one line
        }
        line.shown.insert(0, std::min(raw[i].find_first_not_of(" \t"), raw[i].size()), ' ');
    }
    std::erase_if(lines,
                  [&](const FileLine& line) { return line.clear.empty() && !trimmed(raw[line.number - 1]).empty(); });
    return lines;
}

std::span<const SourceFile> filesOf(const Plan& plan) {
    return plan.saved() != nullptr ? std::span(plan.saved()->files) : std::span<const SourceFile>();
}

std::string fileHolding(const PlanPair& plans, std::string_view place) {
    for (const Side side : {Side::Right, Side::Left}) {
        for (const SourceFile& file : filesOf(*plans[side])) {
            if (printable(file.path) == place.substr(0, place.rfind(':'))) {
                return file.path;
            }
        }
    }
    for (const Side side : {Side::Right, Side::Left}) {
        for (const SourceFile& file : filesOf(*plans[side])) {
            if (std::ranges::count(outlineOf(file), place, addressOfOwner) > 0) {
                return file.path;
            }
        }
    }
    return {};
}

} // namespace

std::string sourcePlaceOf(const Row& row) {
    const std::vector<Link> links = linksOf(row);
    if (const auto line = std::ranges::find(links, Link::Kind::SourceLine, &Link::kind); line != links.end()) {
        return line->text;
    }
    if (row.group == Group::Saved) {
        return row.name.substr(0, row.name.find("  "));
    }
    if (row.kind == RowKind::Fold && row.address.empty() && !row.children.empty()) {
        return sourcePlaceOf(row.children.front());
    }
    return row.address.empty() ? row.name : blockAddressOf(row.address);
}

SourceText sourceText(const Report& report, std::string_view place) {
    const std::string path = report.masked ? fileHolding(report.masked->plans, place) : "";
    if (path.empty()) {
        return {};
    }
    const SourceMasker masker(report.masked->masker, textShownBy(report.review));
    const PerSide<std::vector<FileLine>> files = perSide([&](Side side) {
        std::vector<FileLine> lines;
        // Each call of a module has its own copy of the file.
        for (const SourceFile& file : filesOf(*report.masked->plans[side])) {
            if (file.path == path && std::ranges::none_of(lines, &FileLine::isInBlock)) {
                lines = linesOfFile(file, masker, place);
            }
        }
        return lines;
    });
    const auto clear = each(files, [](const std::vector<FileLine>& lines) {
        std::vector<std::string_view> views(lines.size());
        std::ranges::transform(lines, views.begin(), &FileLine::clear);
        return views;
    });
    const bool isCompared = !report.isOfOnePlan && report.masked->plans.left->saved() != nullptr &&
                            report.masked->plans.right->saved() != nullptr;
    SourceText text{printable(path)};
    PerSide<std::size_t> next;
    const auto add = [&](const AlignedLine& aligned) {
        const auto lines = perSide([&](Side side) {
            return aligned.indexes[side] ? files[side][(next[side] = *aligned.indexes[side] + 1) - 1] : FileLine();
        });
        text.lines.push_back(makeLinePair(aligned, each(lines, &FileLine::shown), each(lines, &FileLine::number)));
        const std::size_t number = lines.right.number > 0 ? lines.right.number : lines.left.number;
        text.isAskedFor.push_back(lines.left.isInBlock || lines.right.isInBlock ||
                                  place == concat(text.file, ":", std::to_string(number)));
    };
    if (!isCompared) {
        const Side side = files.right.empty() ? Side::Left : Side::Right;
        while (next[side] < files[side].size()) {
            AlignedLine alone;
            alone.indexes[side] = next[side];
            add(alone);
        }
        return text;
    }
    const auto addEqual = [&](std::size_t count) {
        for (; count > 0 && next.left < files.left.size() && next.right < files.right.size(); --count) {
            add({{next.left, next.right}});
        }
    };
    for (const AlignedLine& aligned : diffLines(clear).lines) {
        aligned.skipped > 0 ? addEqual(aligned.skipped) : add(aligned);
    }
    addEqual(SIZE_MAX);
    return text;
}

} // namespace plandiff
