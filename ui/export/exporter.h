// Writes a report off the GUI thread. Each format but PDF has the bytes that `plandiff-cli diff` writes.
#pragma once

#include "core/report/render.h"
#include "ui/state/open_pair.h"
#include "ui/support/job_runner.h"

namespace plandiff::ui {

struct ExportChoices {
    bool hidesValues = false;
    Notes remarks; ///< the reviewer's, as notices
};

struct ExportFormat {
    std::string_view name;
    std::string_view suffix;
    std::optional<Format> format; ///< none for PDF, which core does not render
};

inline constexpr std::array exportFormats{
    ExportFormat{"HTML", "html", Format::Html}, ExportFormat{"Markdown", "md", Format::Markdown},
    ExportFormat{"JSON", "json", Format::Json}, ExportFormat{"Text", "txt", Format::Text},
    ExportFormat{"PDF", "pdf", std::nullopt}};

class Exporter : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// `comparison` has a report. A failure is reported by `jobs()`.
    void write(const OpenPairPtr& openPair, std::optional<Format> format, const ExportChoices& choices,
               const std::filesystem::path& target);
    void renderMarkdown(const OpenPairPtr& openPair, const ExportChoices& choices);
    JobRunner& jobs() { return m_jobs; }

signals:
    void rendered(const QString& text);
    void written(const std::filesystem::path& target);

private:
    JobRunner m_jobs;
};

} // namespace plandiff::ui
