#include "ui/export/exporter.h"

#include "core/base/atomic_file.h"
#include "core/units/compare_folders.h"
#include "core/units/file_kind.h"
#include "core/units/folder_review.h"
#include "ui/export/pdf_report.h"
#include "ui/support/strings.h"
#include "ui/theme/colours.h"

#include <QGuiApplication>

namespace plandiff::ui {

namespace {

/// Without a format it is a PDF.
std::string reportOn(const OpenPair& openPair, std::optional<Format> format, const ExportChoices& choices,
                     const PdfFonts& fonts, const Job& job) {
    const ExplainOptions options{
        .hideValues = choices.hidesValues, .strictFingerprint = format == Format::Json, .job = job};
    if (openPair.folders) {
        FolderReport folders = compareFolders(openPair.folders->paths, {openPair.completed(options)});
        std::ranges::copy(choices.remarks, std::back_inserter(folders.notices));
        return format ? render(folders, *format) : renderPdf(reviewOf(folders), fonts, job);
    }
    Report report = openPair.makeReport(options);
    std::ranges::copy(choices.remarks, std::back_inserter(report.notices));
    job.begin("writing the report");
    return format ? render(report, *format) : renderPdf(report, fonts, job);
}

} // namespace

void Exporter::write(const OpenPairPtr& openPair, std::optional<Format> format, const ExportChoices& choices,
                     const std::filesystem::path& target) {
    const PdfFonts fonts{QGuiApplication::font(), codeFont(QGuiApplication::font())};
    m_jobs.run(
        [=](const Job& job) {
            const std::string content = reportOn(*openPair, format, choices, fonts, job);
            std::vector<std::filesystem::path> inputs;
            for (const StampedFile& file : openPair->files()) {
                inputs.push_back(file.path);
            }
            job.throwIfCancelled();
            refuseToReplacePlan(target);
            writeFileAtomically(target, content, inputs);
            return target;
        },
        [this](const std::filesystem::path& path) { emit written(path); });
}

void Exporter::renderMarkdown(const OpenPairPtr& openPair, const ExportChoices& choices) {
    m_jobs.run([=](const Job& job) { return toQt(reportOn(*openPair, Format::Markdown, choices, {}, job)); },
               [this](const QString& text) { emit rendered(text); });
}

} // namespace plandiff::ui
