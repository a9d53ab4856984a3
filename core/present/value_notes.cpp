#include "core/present/value_notes.h"

#include "core/base/unicode.h"
#include "core/text/respelling.h"

#include <fmt/format.h>

namespace plandiff {
namespace {

using Shape = SchemaType::Shape;

std::string reorderNote(Shape shape) {
    if (shape == Shape::Set || shape == Shape::List) {
        return shape == Shape::Set ? "set reordered" : "list reordered";
    }
    return "reordered";
}

std::string marksNote(const FourValues& values) {
    const auto marked =
        perSide([&](Side side) { return values[side].after.isMarked() || values[side].before.isMarked(); });
    return marked.left == marked.right ? "same value, marked sensitive differently"
                                       : fmt::format("same value, marked sensitive only in the {} plan",
                                                     nameOf(marked.left ? Side::Left : Side::Right));
}

std::string differs(const std::string& what) {
    return concat(what, what.ends_with('s') ? " differ" : " differs");
}

} // namespace

std::string kindNote(const ValueDiff& diff) {
    switch (diff.kind) {
    case ValueDiff::Kind::Reordered:
        return reorderNote(diff.schema.shape());
    case ValueDiff::Kind::Marks:
        return marksNote(diff.values);
    case ValueDiff::Kind::Formatting: {
        const bool isDocument = diff.layer == Layer::Json || diff.layer == Layer::Yaml;
        const std::string respelt = isDocument ? respellingNote(diff.values) : "";
        return fmt::format("{}: the {} is equal", respelt.empty() ? "formatting only" : respelt,
                           isDocument ? nameOf(diff.layer) : "text");
    }
    default:
        return {};
    }
}

std::string linesNote(const LineChange& change, bool isFirst) {
    std::vector<std::string> notes;
    if (change.coarse) {
        notes.emplace_back("too many edits to match the lines");
    } else if (change.of == LineChange::Of::Start) {
        notes.emplace_back(isFirst ? "same result, but these starting values differ"
                                   : "the starting values differ too");
    } else if (change.of == LineChange::Of::WithinPlan) {
        notes.emplace_back("its lines before and after");
    }
    for (const std::string& what : change.setAside) {
        notes.push_back(change.lines.empty() ? concat(change.setAside.size() == 1 ? "only " : "", differs(what))
                                             : differs(what) + " too");
    }
    return join(notes, "; ");
}

std::string causeNote(const std::vector<Cause>& causes) {
    std::vector<std::string> notes;
    std::vector<std::string> sources;
    for (const Cause& cause : causes) {
        if (cause.kind == Cause::Kind::PlanTime) {
            notes.emplace_back("each plan's own time, as from plantimestamp()");
        } else if (cause.kind == Cause::Kind::Configuration) {
            notes.emplace_back("edited in the configuration");
        } else if (cause.kind == Cause::Kind::Drift) {
            notes.emplace_back(cause.definite ? "changed outside Terraform"
                                              : "changed outside Terraform, or by the upgrade");
        } else {
            sources.push_back(printable(cause.name));
        }
    }
    if (!sources.empty()) {
        notes.push_back("follows " + listed(sources, 2));
    }
    return join(notes, "; ");
}

std::string respellingNote(const FourValues& values) {
    const bool sameEnd = sameValue(values.left.after, values.right.after);
    const auto texts =
        perSide([&](Side side) { return (sameEnd ? values[side].before : values[side].after).value().text(); });
    const std::optional<Respelling> what = respellingOf(texts.left, texts.right);
    return what ? "only " + differs(std::string(nameOf(*what))) : "";
}

} // namespace plandiff
