// The files that macOS hands over from the Finder or the Dock. Those that were opened together come one by one.
#pragma once

#include <QStringList>
#include <QTimer>

namespace plandiff::ui {

class FinderFiles : public QObject {
    Q_OBJECT

public:
    explicit FinderFiles(QObject* parent);

signals:
    void opened(const QStringList& paths);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QStringList m_paths;
    QTimer m_pause;
};

} // namespace plandiff::ui
