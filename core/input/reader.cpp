#include "core/input/reader.h"

#include "core/base/text.h"
#include "core/input/encoding.h"
#include "core/input/gzip.h"
#include "core/input/log_lines.h"
#include "core/input/look_alikes.h"

namespace plandiff {
namespace {

Source withBytes(const Source& source, Bytes bytes) {
    if (bytes.size() > mostInputBytes) {
        throw tooLarge(source.name);
    }
    return {source.name, {}, std::make_shared<Bytes>(std::move(bytes))};
}

Input parseWrapped(const Source& source) {
    Unwrapped unwrapped = unwrapLog(source.bytes->view());
    if (unwrapped.units > 1 && contains(unwrapped.text.view(), "\"format_version\"")) {
        throw severalPlans(source.name, unwrapped.units);
    }
    Input input{.name = source.name};
    if (unwrapped.skippedLines > 0) {
        input.notices.push_back(concat("skipped ", counted(unwrapped.skippedLines, "log line")));
    }
    if (unwrapped.prefixedLines > 0) {
        input.notices.push_back(concat("skipped the log prefix on ", counted(unwrapped.prefixedLines, "line")));
    }
    const auto text = std::make_shared<Bytes>(std::move(unwrapped.text));
    try {
        input.document = json::parse(text);
    } catch (const json::ParseError& error) {
        if (error.fault == json::Fault::Empty && unwrapped.skippedLines > 0) {
            throw Error(ErrorKind::NotAPlan, source.name, "holds only log lines and no plan",
                        std::string(howToMakeAPlan));
        }
        throw explainParseError(source.name, text->view(), error);
    }
    return input;
}

Input parseText(Source source, const Job& job) {
    refuseBinaryLookAlike(source.name, source.bytes->view());
    if (std::optional<Bytes> text = reencode(source)) {
        source = withBytes(source, std::move(*text));
    }
    job.begin("Parsing");
    try {
        return {source.name, json::parse(source.bytes)};
    } catch (const json::ParseError&) {
        job.throwIfCancelled();
        return parseWrapped(source);
    }
}

Input convert(const SavedPlan& saved, const ReadOptions& options) {
    if (!options.convert) {
        throw Error(ErrorKind::SavedPlan, saved.source.name,
                    saved.encrypted ? "is an encrypted OpenTofu plan" : "is a saved plan, in a binary form",
                    "Convert it with `show -json`, using the tool that wrote it.");
    }
    options.job.begin("Converting");
    return parseText(withBytes(saved.source, options.convert(saved, options.job)), options.job);
}

} // namespace

Input readPlanInput(const Source& source, const ReadOptions& options) {
    const Source plain = withoutGzip(source, options.job);
    const bool isSaved = isSavedPlan(plain);
    if (isSaved && options.readsDirectly) {
        return {.name = source.name, .savedPlan = plain};
    }
    Input input = isSaved ? convert({plain, false}, options) : parseText(plain, options.job);
    if (isSaved || source.shownFrom) {
        input.savedPlan = isSaved ? plain : *source.shownFrom;
    }
    if (isEncrypted(input.document->root())) {
        input = convert({plain, true}, options);
        input.wasEncrypted = true;
    }
    refuseUnlessPlan(source.name, input.document->root());
    return input;
}

Input readJsonInput(const Source& source, const Job& job) {
    return parseText(withoutGzip(source, job), job);
}

} // namespace plandiff
