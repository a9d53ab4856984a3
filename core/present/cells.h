// The two cells of an attribute's row.
#pragma once

#include "core/compare/finding.h"
#include "core/present/row.h"
#include "core/present/value_text.h"

namespace plandiff {

struct CellSource {
    FourValues values;
    PerSide<Phases> phases;
    bool expression = false;
    /// For a member of a YAML mapping, whose scalars are shown as the line that holds them.
    std::string_view yamlKey;
};

PerSide<Cell> makeCells(const CellSource& source, const Secrecy& secrecy, ValueText& text);

/// For an element that a plan adds or removes whole: `adds {…}`, and `removes it` across from the element.
void summarizeElement(PerSide<Cell>& cells, const CellSource& source);
/// A deleted resource has no `after`, so its values would read as if they stayed. Does nothing a second time.
void summarizeRemoval(Cell& cell);
/// For long arrays in another order: the first position at which they part.
void summarizeOrder(PerSide<Cell>& cells, const CellSource& source, const Secrecy& secrecy, ValueText& text);

/// At most about `most` bytes of printable text, keeping the start of `focus` in view.
MarkedText excerpt(std::string_view text, Span focus, std::size_t most);

} // namespace plandiff
