#include "ui/export/exporter.h"

#include "core/base/atomic_file.h"
#include "ui/export/pdf_report.h"
#include "ui/theme/colours.h"

#include <QGuiApplication>

namespace plandiff::ui {

void Exporter::write(const OpenPairPtr& openPair, std::optional<Format> format, bool hidesValues,
                     const std::filesystem::path& target) {
    const PdfFonts fonts{QGuiApplication::font(), codeFont(QGuiApplication::font())};
    m_jobs.run(
        [=](const Job& job) {
            const Report report = explain({openPair->inputs.left.plan, openPair->inputs.right.plan},
                                          {.schema = openPair->schema.schema,
                                           .hideValues = hidesValues,
                                           .strictFingerprint = format == Format::Json,
                                           .job = job});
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

} // namespace plandiff::ui
