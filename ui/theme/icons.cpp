#include "ui/theme/icons.h"

#include "ui/support/strings.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

#include <map>

#include <fmt/format.h>

namespace plandiff::ui {
namespace {

QSvgRenderer& rendererFor(std::string_view name, const QColor& ink) {
    static std::map<std::pair<std::string, QRgb>, QSvgRenderer> renderers;
    const auto [entry, isNew] = renderers.try_emplace({std::string(name), ink.rgb()});
    QFile file(toQt(fmt::format(":/icons/{}.svg", name)));
    if (isNew && file.open(QIODevice::ReadOnly)) {
        entry->second.load(file.readAll().replace("currentColor", ink.name().toLatin1()));
    }
    return entry->second;
}

class ThemedIconEngine : public QIconEngine {
public:
    ThemedIconEngine(std::string_view name, Tone tone) : m_name(name), m_tone(tone) {}

    QIconEngine* clone() const override { return new ThemedIconEngine(m_name, m_tone); }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State /*state*/) override {
        paintIcon(*painter, area, m_name, mode == QIcon::Disabled ? tint(Tone::Muted, 0.5F) : colour(m_tone));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, result.rect(), mode, state);
        return result;
    }

private:
    std::string m_name;
    Tone m_tone;
};

} // namespace

void paintIcon(QPainter& painter, const QRectF& area, std::string_view name, const QColor& ink) {
    rendererFor(name, ink).render(&painter, area);
}

QIcon icon(std::string_view name, Tone tone) {
    return QIcon(new ThemedIconEngine(name, tone));
}

QIcon applicationIcon() {
    // Window managers take pixmaps, and ask which sizes there are.
    const QIcon drawing = icon("plandiff");
    QIcon result;
    for (const int size : {16, 32, 48, 64, 128}) {
        result.addPixmap(drawing.pixmap(size));
    }
    return result;
}

} // namespace plandiff::ui
