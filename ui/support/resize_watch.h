// Runs something when a widget changes its size, for those who own neither the widget nor its class.
#pragma once

#include <QEvent>
#include <QWidget>

#include <functional>

namespace plandiff::ui {

class ResizeWatch : public QObject {
public:
    /// It lives as long as `owner`.
    ResizeWatch(QWidget& watched, QObject& owner, std::function<void()> onResize)
        : QObject(&owner), m_onResize(std::move(onResize)) {
        watched.installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) {
            m_onResize();
        }
        return false;
    }

private:
    std::function<void()> m_onResize;
};

} // namespace plandiff::ui
