// A report as a paginated PDF, from the same masked rows as every other format.
#pragma once

#include "core/review/report.h"

#include <QFont>

namespace plandiff::ui {

/// Looked up on the GUI thread, since the platform theme may not be asked from another.
struct PdfFonts {
    QFont text;
    QFont code;
};

/// Throws Cancelled.
std::string renderPdf(const Report& report, PdfFonts fonts, const Job& job = {});

} // namespace plandiff::ui
