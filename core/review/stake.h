// What a row of "At stake" says. Its strings are plan text, masked and printable, but for the nouns and units, which
// are the tables'.
#pragma once

#include "core/review/note.h"
#include "core/risks/risk.h"

namespace plandiff {

struct ShownExtent {
    bool isEverything = false;
    std::vector<std::string> values;
    std::vector<std::string> exceptions;

    auto operator<=>(const ShownExtent&) const = default;
};

/// One Risk, whose members these follow.
struct Happening {
    Risk::Event event = Risk::Event::Destroys;
    Action action = Action::Update; ///< only where the resource is destroyed
    Risk::Aftermath aftermath = Risk::Aftermath::NotKnown;
    bool wasForever = false;
    bool isBlock = false;     ///< the value is a block, which counts by being there
    bool isOfSeveral = false; ///< it happens to several resources, so it has no `name`
    std::string_view noun;
    std::string_view unit;
    std::string name;
    std::string attribute; ///< the last keys of its path
    std::string before;    ///< empty if there is no value
    std::string after;
    ShownExtent who, what, on, ports;
    std::string limit;

    auto operator<=>(const Happening&) const = default;
};

/// What the risks of several resources all go back to.
struct SharedCause {
    std::string subject; ///< a variable, a block or a resource; empty if there is none
    bool isVariable = false;

    auto operator<=>(const SharedCause&) const = default;
};

/// The risks of one kind that one resource has, or that several have alike or for one cause.
struct Stake {
    /// Of its happenings; the rows below it have the others. A loss takes only a few words.
    static constexpr std::size_t mostSaidOf(RiskKind kind) { return kind == RiskKind::Data ? 6 : 3; }

    RiskKind kind = RiskKind::Data;
    bool isNew = true;
    bool isBroad = false;
    std::size_t resources = 1;
    std::vector<Place> places;
    /// None on the row that stands for the ordinary grants of many new resources, or heads the risks of a cause.
    std::vector<Happening> happenings;
    SharedCause cause;
    bool isBelowCause = false; ///< the row above says its kind

    bool headsCause() const { return happenings.empty() && !cause.subject.empty(); }
};

/// An item of the JSON report's `risks`. Unlike a row, it holds the address and keys unescaped.
struct RiskItem {
    RiskKind kind = RiskKind::Data;
    std::string address;
    Path path;
    bool isNew = true;
    Happening happening;
};

} // namespace plandiff
