// Lines of configuration files as a report may show them. Sources have no sensitive marks, so a literal is shown only
// if the report shows that text anyway.
#pragma once

#include "core/hcl/outline.h"
#include "core/secrets/masker.h"

namespace plandiff {

class SourceMasker {
public:
    /// `shown` holds the masked values that the report shows, with line breaks between them.
    SourceMasker(const Masker& masker, std::string shown);
    SourceMasker(const SourceMasker&) = delete;
    SourceMasker& operator=(const SourceMasker&) = delete;

    /// Trimmed and printable, with `(hidden)` in the place of each other literal.
    std::string masked(const SourceItem& item, const SourceLine& line) const;
    /// For the name of a block or an argument.
    std::string masked(std::string_view text) const;
    /// Trimmed and printable, for the window to reveal.
    static std::string inClear(const SourceLine& line);

private:
    bool hides(const SourceItem& item, const SourceLine::Piece& piece) const;
    bool isShown(std::string_view literal) const;

    const Masker& m_masker;
    std::string m_shown;
    std::vector<std::string_view> m_starts; ///< what follows each start of a word or sign in `m_shown`, sorted
};

} // namespace plandiff
