#include "ui/export/exporter.h"

#include "core/base/atomic_file.h"
#include "ui/export/pdf_report.h"
#include "ui/support/strings.h"
#include "ui/theme/colours.h"

#include <QGuiApplication>

namespace plandiff::ui {

void Exporter::write(const OpenPairPtr& openPair, std::optional<Format> format, bool hidesValues,
                     const std::filesystem::path& target) {
    const PdfFonts fonts{QGuiApplication::font(), codeFont(QGuiApplication::font())};
    m_jobs.run(
        [=](const Job& job) {
            const Report report = openPair->makeReport(
                {.hideValues = hidesValues, .strictFingerprint = format == Format::Json, .job = job});
            job.begin("writing the report");
            const std::string content = format ? render(report, *format) : renderPdf(report, fonts, job);
            std::vector<std::filesystem::path> inputs;
            for (const StampedFile& file : openPair->files()) {
                inputs.push_back(file.path);
            }
            job.throwIfCancelled();
            writeFileAtomically(target, content, inputs);
            return target;
        },
        [this](const std::filesystem::path& path) { emit written(path); });
}

void Exporter::renderMarkdown(const OpenPairPtr& openPair, bool hidesValues) {
    m_jobs.run(
        [=](const Job& job) {
            return toQt(render(
                openPair->makeReport({.hideValues = hidesValues, .job = job, .flatGroups = false, .nestable = false}),
                Format::Markdown));
        },
        [this](const QString& text) { emit rendered(text); });
}

} // namespace plandiff::ui
