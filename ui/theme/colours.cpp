#include "ui/theme/colours.h"

#include <QFontDatabase>
#include <QGuiApplication>

#include <array>

namespace plandiff::ui {
namespace {

// In the order of Tone. Each text colour has a contrast of at least 4.5 against Window and Base.
constexpr std::array<QRgb, 11> lightColours{0x1f2328, 0x59636e, 0xd1d9e0, 0xf3f5f8, 0xffffff, 0x0969da,
                                            0xcf222e, 0x8f5f00, 0x1a7f37, 0x1b7580, 0x7d4ad9};
constexpr std::array<QRgb, 11> darkColours{0xe6edf3, 0x9ba3ad, 0x3d444d, 0x21262d, 0x15191f, 0x58a6ff,
                                           0xff7b72, 0xe3b341, 0x56d364, 0x56c2cc, 0xbc8cff};

} // namespace

Shade currentShade() {
    return QGuiApplication::palette().color(QPalette::Window).lightness() < 128 ? Shade::Dark : Shade::Light;
}

QColor colour(Tone tone, Shade shade) {
    return QColor::fromRgb((shade == Shade::Dark ? darkColours : lightColours).at(static_cast<std::size_t>(tone)));
}

QColor tint(Tone tone, float strength, Shade shade) {
    const QColor base = colour(Tone::Base, shade);
    const QColor top = colour(tone, shade);
    const auto mix = [strength](float from, float to) { return from + (to - from) * strength; };
    return QColor::fromRgbF(mix(base.redF(), top.redF()), mix(base.greenF(), top.greenF()),
                            mix(base.blueF(), top.blueF()));
}

QColor markTint(Shade shade) {
    return shade == Shade::Dark ? tint(Tone::Amber, 0.34F, shade) : QColor(0xff, 0xe5, 0x9a);
}

QPalette paletteFor(Shade shade) {
    const auto of = [shade](Tone tone) { return colour(tone, shade); };
    QPalette palette(shade == Shade::Dark ? tint(Tone::Text, 0.12F, shade) : of(Tone::Window), of(Tone::Window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, of(Tone::Text));
        palette.setColor(QPalette::Disabled, role, tint(Tone::Muted, 0.6F, shade));
    }
    palette.setColor(QPalette::Base, of(Tone::Base));
    palette.setColor(QPalette::AlternateBase, of(Tone::Window));
    palette.setColor(QPalette::ToolTipBase, of(Tone::Base));
    palette.setColor(QPalette::PlaceholderText, of(Tone::Muted));
    palette.setColor(QPalette::Mid, of(Tone::Border));
    palette.setColor(QPalette::Link, of(Tone::Accent));
    palette.setColor(QPalette::Highlight, colour(Tone::Accent, Shade::Light));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    // Fusion embosses disabled text with this.
    palette.setColor(QPalette::Disabled, QPalette::Light, Qt::transparent);
    return palette;
}

Look lookOf(Group group) {
    switch (group) {
    case Group::Callouts:
        return {Tone::Purple, "callout"};
    case Group::Risks:
        return {Tone::Red, "risk"};
    case Group::Causes:
        return {Tone::Teal, "why"};
    case Group::Both:
        return {Tone::Muted, "both"};
    case Group::Units:
    case Group::SharedByUnits:
    case Group::Changes:
        return {Tone::Amber, "changes"};
    case Group::Context:
        return {Tone::Accent, "context"};
    case Group::Order:
        return {Tone::Teal, "order"};
    case Group::Expected:
        return {Tone::Muted, "expected"};
    case Group::Saved:
        return {Tone::Accent, "file"};
    case Group::Unchanged:
        break;
    }
    return {Tone::Muted, "unchanged"};
}

Look lookOf(Verdict verdict) {
    if (!differs(verdict)) {
        return {Tone::Green, "same"};
    }
    return lookOf(verdict == Verdict::ChangesDiffer ? Group::Changes : Group::Context);
}

Tone toneOf(Action action) {
    switch (action) {
    case Action::Create:
        return Tone::Green;
    case Action::Update:
        return Tone::Amber;
    case Action::Replace:
    case Action::Delete:
        return Tone::Red;
    case Action::Forget:
    case Action::Other:
        return Tone::Purple;
    case Action::Read:
        return Tone::Teal;
    case Action::NoOp:
        break;
    }
    return Tone::Muted;
}

QFont codeFont(const QFont& beside) {
    QFont font = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    font.setStyleHint(QFont::Monospace);
#ifdef Q_OS_WIN
    // Qt's choice there is Courier New, which is faint, and which wine lacks.
    font.setFamilies({QStringLiteral("Cascadia Mono"), QStringLiteral("Consolas"), QStringLiteral("DejaVu Sans Mono"),
                      font.family()});
#endif
    if (beside.pointSizeF() > 0) {
        font.setPointSizeF(beside.pointSizeF());
    }
    return font;
}

QFont boldFont(QFont font, qreal scale) {
    font.setBold(true);
    return scaledFont(font, scale);
}

QFont scaledFont(QFont font, qreal scale) {
    if (font.pointSizeF() > 0) {
        font.setPointSizeF(font.pointSizeF() * scale);
    }
    return font;
}

} // namespace plandiff::ui
