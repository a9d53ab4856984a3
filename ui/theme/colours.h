// Every colour and font of the window. Widgets ask when they paint, so a change of theme needs no bookkeeping.
#pragma once

#include "core/compare/verdict.h"
#include "core/review/row.h"

#include <QColor>
#include <QFont>
#include <QPalette>

namespace plandiff::ui {

enum class Tone { Text, Muted, Border, Window, Base, Accent, Red, Amber, Green, Teal, Purple };
enum class Shade { Light, Dark };

Shade currentShade();
QColor colour(Tone tone, Shade shade = currentShade());
/// The base colour with `strength` (0 to 1) of `tone` mixed in.
QColor tint(Tone tone, float strength, Shade shade = currentShade());
/// Behind the part of a value that differs, on either side: red and green mean delete and create.
QColor markTint(Shade shade = currentShade());
QPalette paletteFor(Shade shade);

/// A colour never stands alone: each comes with an icon of its own.
struct Look {
    Tone tone = Tone::Muted;
    std::string_view icon;
};

Look lookOf(Group group);
Look lookOf(Verdict verdict);
Tone toneOf(Action action);

QFont codeFont(const QFont& beside);
QFont scaledFont(QFont font, qreal scale);
QFont boldFont(QFont font, qreal scale = 1);

} // namespace plandiff::ui
