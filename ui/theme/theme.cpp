#include "ui/theme/theme.h"

#include "ui/support/strings.h"

#include <QApplication>
#include <QProxyStyle>
#include <QStyle>
#include <QStyleHints>
#include <QToolTip>

#ifdef PLANDIFF_DESKTOP_PORTAL
#include <QDBusConnection>
#include <QDBusMessage>
#endif

namespace plandiff::ui {
namespace {

/// The shade of the desktop's palette, which can be read only until ours replaces it.
Shade startingShade() {
    static const Shade shade = currentShade();
    return shade;
}

/// Fusion's own icons on OK and Cancel are in another style than ours.
class PlainButtons : public QProxyStyle {
public:
    PlainButtons() : QProxyStyle(toQt("fusion")) {}

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* more) const override {
        return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, more);
    }
};

} // namespace

Theme::Theme(ThemeChoice choice, QObject* parent) : QObject(parent), m_choice(choice), m_systemShade(startingShade()) {
    // Native styles ignore parts of a palette.
    if (dynamic_cast<PlainButtons*>(QApplication::style()) == nullptr) {
        QApplication::setStyle(new PlainButtons);
    }
#ifdef Q_OS_WIN
    // Wine names a font that it lacks, and Qt would then take the first of all, which may have serifs.
    QFont font = QApplication::font();
    font.setFamilies({font.family(), toQt("Liberation Sans"), toQt("DejaVu Sans")});
    QApplication::setFont(font);
#endif
    followSystem();
    apply();
}

void Theme::choose(ThemeChoice choice) {
    m_choice = choice;
    apply();
}

void Theme::setSystemShade(Shade shade) {
    m_systemShade = shade;
    apply();
}

void Theme::apply() {
    const Shade chosen = m_choice == ThemeChoice::Dark ? Shade::Dark : Shade::Light;
    const QPalette palette = paletteFor(m_choice == ThemeChoice::System ? m_systemShade : chosen);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

#ifdef PLANDIFF_DESKTOP_PORTAL

// Qt before 6.5 does not know the desktop's preference, so ask the XDG settings portal.
constexpr std::string_view appearanceGroup = "org.freedesktop.appearance";
constexpr std::string_view schemeKey = "color-scheme";

void Theme::followSystem() {
    if (!qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS") || QApplication::platformName() == toQt("offscreen")) {
        return;
    }
    QDBusMessage read =
        QDBusMessage::createMethodCall(toQt("org.freedesktop.portal.Desktop"), toQt("/org/freedesktop/portal/desktop"),
                                       toQt("org.freedesktop.portal.Settings"), toQt("Read"));
    read << toQt(appearanceGroup) << toQt(schemeKey);
    QDBusConnection bus = QDBusConnection::sessionBus();
    bus.callWithCallback(read, this, SLOT(portalAnswered(QDBusVariant)));
    bus.connect(read.service(), read.path(), read.interface(), toQt("SettingChanged"), this,
                SLOT(portalSettingChanged(QString, QString, QDBusVariant)));
}

void Theme::portalAnswered(const QDBusVariant& value) {
    // `Read` wraps its answer twice. 1 prefers dark, 2 light, and 0 neither.
    const QVariant inner = value.variant();
    const uint preference = (inner.canConvert<QDBusVariant>() ? inner.value<QDBusVariant>().variant() : inner).toUInt();
    const Shade preferred = preference == 1 ? Shade::Dark : Shade::Light;
    setSystemShade(preference == 0 ? startingShade() : preferred);
}

void Theme::portalSettingChanged(const QString& group, const QString& key, const QDBusVariant& value) {
    if (group == toQt(appearanceGroup) && key == toQt(schemeKey)) {
        portalAnswered(value);
    }
}

#else

void Theme::followSystem() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    const auto adopt = [this](Qt::ColorScheme scheme) {
        const Shade preferred = scheme == Qt::ColorScheme::Dark ? Shade::Dark : Shade::Light;
        setSystemShade(scheme == Qt::ColorScheme::Unknown ? startingShade() : preferred);
    };
    adopt(QApplication::styleHints()->colorScheme());
    connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, this, adopt);
#endif
}

#endif

} // namespace plandiff::ui
