#include "core/units/file_kind.h"

#include "core/base/text.h"
#include "core/input/gzip.h"
#include "core/input/log_lines.h"
#include "core/input/look_alikes.h"
#include "core/input/reader.h"
#include "core/text/inflate.h"

#include <algorithm>

namespace plandiff {
namespace {

struct FileName {
    /// In lower case, and without `.gz` or `.tar.gz`.
    explicit FileName(std::string_view path) : stem(lowerCased(path.substr(path.rfind('/') + 1))) {
        for (const std::string_view packed : {".gz", ".tar"}) {
            stem.erase(stem.size() - (stem.ends_with(packed) ? packed.size() : 0));
        }
        if (const std::size_t dot = stem.rfind('.'); dot != std::string::npos && dot > 0) {
            ending = stem.substr(dot);
            stem.resize(dot);
        }
    }

    /// What is left to tell one unit from another: `prod` of `prod.tfplan.json`.
    std::string unit() const {
        std::string rest = replaced(replaced(stem, "tfplan", ""), "plan", "");
        std::erase_if(rest, [](char c) { return !isWordByte(c); });
        return rest;
    }

    /// Wider than `isNamedLikePlan`, and enough where the content is empty or cut short.
    bool hintsAtPlan() const {
        return isOneOf(ending, {".tfplan", ".plan"}) ||
               (contains(stem, "plan") && isOneOf(ending, {"", ".json", ".bin", ".binary"}));
    }

    std::string stem;
    std::string ending;
};

/// With UTF-16 made narrow, and no byte order mark.
std::string narrowed(std::string_view bytes) {
    std::string text(bytes);
    std::erase_if(text, [](char c) { return c == '\0' || static_cast<unsigned char>(c) >= 0x80; });
    return text;
}

bool holdsChanges(std::string_view text) {
    return contains(text, "\"planned_values\"") || contains(text, "\"resource_changes\"");
}

bool beginsAsLog(std::string_view head) {
    const Unwrapped log = unwrapLog(head);
    return log.skippedLines + log.prefixedLines > 0;
}

bool isBrokenPlan(const Error& error, const FileName& name, std::string_view text, std::string_view start) {
    const bool isJson = start.starts_with('{');
    switch (error.kind()) {
    case ErrorKind::ProviderSchema:
        return false;
    case ErrorKind::NotAPlan:
        return holdsChanges(text) && (name.hintsAtPlan() || name.ending == ".json" || beginsAsLog(start));
    case ErrorKind::Malformed:
        return name.hintsAtPlan() || (isJson && contains(start, "\"format_version\"")) ||
               (holdsChanges(text) && (isJson || beginsAsLog(start)));
    default:
        return true;
    }
}

FileKind kindOfContent(const FileName& name, const Source& source, const Job& job) {
    constexpr std::size_t startBytes = 4096;
    const std::string_view bytes = source.bytes->view();
    if (isZip(bytes)) {
        return isSavedPlan(source) ? FileKind::SavedPlan : FileKind::Archive;
    }
    if (isTar(bytes)) {
        // A tarball has its files as they are, and a zip the names of its own.
        return holdsChanges(bytes) || contains(bytes, "tfconfig/m-") ? FileKind::BrokenPlan : FileKind::Other;
    }
    const std::string start(trimmed(narrowed(bytes.substr(0, startBytes))));
    if (start.empty() && bytes.size() < startBytes) {
        return name.hintsAtPlan() || name.ending == ".json" ? FileKind::Empty : FileKind::Other;
    }
    if (start.starts_with('{') && holdsChanges(bytes)) {
        return FileKind::JsonPlan;
    }
    try {
        readPlanInput(source, {.job = job});
        return FileKind::JsonPlan;
    } catch (const Error& error) {
        if (error.kind() == ErrorKind::SavedPlan) {
            return FileKind::JsonPlan;
        }
        return isBrokenPlan(error, name, narrowed(bytes), start) ? FileKind::BrokenPlan : FileKind::Other;
    }
}

} // namespace

FileKind kindOf(const std::string& name, const FolderFile& file, const Job& job) try {
    const FileName parts(name);
    const std::string head = file.head();
    const std::string start(trimmed(narrowed(head)));
    if (start.starts_with('{') && trimmed(std::string_view(start).substr(1)).starts_with("\"report_version\"")) {
        return FileKind::Other; // our own report, which can name a plan's sections
    }
    if (start.starts_with('{') && holdsChanges(start) && !isTar(head)) {
        return FileKind::JsonPlan;
    }
    const bool mayBePlan = start.starts_with('{') || isZip(head) || isGzip(head) || isTar(head) ||
                           parts.hintsAtPlan() || parts.ending == ".json" || contains(start, "\"format_version\"") ||
                           beginsAsLog(start);
    return mayBePlan ? kindOfContent(parts, withoutGzip(file.read(job), job), job) : FileKind::Other;
} catch (const Error&) {
    return FileKind::BrokenPlan;
}

bool isNamedLikePlan(const std::string& name) {
    const FileName parts(name);
    return (contains(parts.stem + parts.ending, "tfplan") || parts.stem == "plan") &&
           isOneOf(parts.ending, {"", ".json", ".tfplan", ".out", ".bin", ".txt", ".zip", ".tgz"});
}

bool comesWithAPlan(const std::string& name, const std::vector<std::string>& plans) {
    const FileName own(name);
    bool isNamedAsAnotherUnit = false;
    for (const std::string& plan : plans) {
        const FileName other(plan);
        if (own.unit().empty() || other.unit().empty() || own.unit() == other.unit()) {
            return true;
        }
        isNamedAsAnotherUnit |= own.ending == other.ending;
    }
    return !plans.empty() && !isNamedAsAnotherUnit;
}

void refuseToReplacePlan(const std::filesystem::path& target) {
    // With no name, only the content counts. Another zip may hold plans, and no report is one.
    if (std::error_code ignored; std::filesystem::is_regular_file(target, ignored)) {
        const FileKind kind = kindOf("", fileAt(target), {});
        if (kind != FileKind::Other && kind != FileKind::Empty) {
            throw Error(ErrorKind::Unwritable, target.string(),
                        kind == FileKind::Archive ? "is a zip, and was left as it is"
                                                  : "is a plan, and was left as it is",
                        "Write to another file.");
        }
    }
}

} // namespace plandiff
