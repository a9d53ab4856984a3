// Applies the light or dark palette, by the user's choice or the desktop's.
#pragma once

#include "ui/theme/colours.h"

#include <QObject>

#ifdef PLANDIFF_DESKTOP_PORTAL
#include <QDBusVariant>
#endif

namespace plandiff::ui {

enum class ThemeChoice { System, Light, Dark };

class Theme : public QObject {
    Q_OBJECT

public:
    explicit Theme(ThemeChoice choice, QObject* parent = nullptr);

    void choose(ThemeChoice choice);
    void setSystemShade(Shade shade);

#ifdef PLANDIFF_DESKTOP_PORTAL
private slots:
    void portalAnswered(const QDBusVariant& value);
    void portalSettingChanged(const QString& group, const QString& key, const QDBusVariant& value);
#endif

private:
    void followSystem();
    void apply();

    ThemeChoice m_choice;
    Shade m_systemShade;
};

} // namespace plandiff::ui
