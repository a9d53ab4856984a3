// Shows a revealed value as pixels alone. A text widget would hand it to the clipboard, to the X11 selection and
// to accessibility tools.
#pragma once

#include <QAbstractScrollArea>
#include <QTextDocument>

#include <memory>

namespace plandiff::ui {

class SecretView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit SecretView(QWidget* parent = nullptr);

    /// Null forgets it.
    void setDocument(std::unique_ptr<QTextDocument> document);
    const QTextDocument* document() const { return m_document.get(); }

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void layOut();

    std::unique_ptr<QTextDocument> m_document;
};

} // namespace plandiff::ui
