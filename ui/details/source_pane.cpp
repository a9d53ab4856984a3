#include "ui/details/source_pane.h"

#include "ui/details/lines_view.h"
#include "ui/support/release.h"
#include "ui/support/strings.h"
#include "ui/widgets/labels.h"

#include <QBoxLayout>

namespace plandiff::ui {

SourcePane::SourcePane(QWidget* parent)
    : QWidget(parent), m_caption(wrappingLabel({}, QPalette::PlaceholderText)), m_lines(new LinesView) {
    m_caption->setObjectName(toQt("sourceCaption"));
    m_caption->setContentsMargins(12, 12, 12, 12);
    m_caption->setAlignment(Qt::AlignTop);
    m_lines->setObjectName(toQt("sourceLines"));
    m_lines->setAccessibleName(tr("The source file"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_caption);
    layout->addWidget(m_lines);
    setBackgroundRole(QPalette::Base);
    setAutoFillBackground(true);
    setFocusProxy(m_lines);
}

void SourcePane::setPlace(OpenPairPtr openPair, std::string place) {
    if (openPair != m_openPair || place != m_place) {
        m_openPair = std::move(openPair);
        m_place = std::move(place);
        refresh();
    }
}

void SourcePane::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void SourcePane::say(const QString& words) {
    m_caption->setText(words);
    m_caption->setVisible(!words.isEmpty());
    m_lines->setVisible(words.isEmpty());
}

void SourcePane::refresh() {
    m_jobs.cancel();
    if (!isVisible() || !m_openPair || !m_openPair->report) {
        return;
    }
    if (m_openPair->folders) {
        say(tr("Open a unit to see its source files."));
        return;
    }
    const auto isSaved = [this](Side side) {
        return m_openPair->inputs[side].plan && m_openPair->inputs[side].plan->plan().saved() != nullptr;
    };
    if (!onEitherSide(isSaved)) {
        say(tr("A JSON plan holds no source files. Open the saved plans, which “plan -out” writes, to see them here."));
        return;
    }
    m_jobs.run(
        [openPair = m_openPair, place = m_place](const Job&) {
            const SourceText source = sourceText(*openPair->report, place);
            const QString file = toQt(source.file);
            return sharedAndReleasedOffGuiThread(toShown(
                source, {file + tr(" in the left plan"), openPair->isPair() ? file + tr(" in the right plan") : file}));
        },
        [this](std::shared_ptr<const ShownText> text) {
            say(text->lines.empty() ? tr("Select a resource, a variable or an output to see where it is declared.")
                                    : QString());
            m_lines->setText(std::move(text));
        });
}

} // namespace plandiff::ui
