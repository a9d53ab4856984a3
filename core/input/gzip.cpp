#include "core/input/gzip.h"

#include "core/text/inflate.h"

#include <new>

namespace plandiff {
namespace {

/// Unpacks all of `source` and returns its size, but keeps the content only if that is at most `mostKept`.
std::size_t inflateAll(const Source& source, std::size_t mostKept, Bytes& kept, const Job& job) {
    std::size_t total = 0;
    const Inflated outcome = inflateGzip(source.bytes->view(), [&](std::string_view piece) {
        job.throwIfCancelled();
        total += piece.size();
        if (total <= mostKept) {
            kept.append(piece);
        }
        return total <= mostInputBytes;
    });
    if (outcome == Inflated::Stopped) {
        throw tooLarge(source.name);
    }
    if (outcome != Inflated::Whole) {
        throw Error(ErrorKind::Malformed, source.name,
                    outcome == Inflated::Truncated ? "is a gzip file that is truncated" : "is a damaged gzip file",
                    "Copy or download it again.");
    }
    return total;
}

Bytes gunzip(const Source& source, const Job& job) {
    // A larger file is measured before it is kept, so that refusing a bomb takes little memory.
    constexpr std::size_t keptOnTrust = std::size_t{128} << 20U; // above a plan of 20,000 resources
    Bytes content;
    if (const std::size_t size = inflateAll(source, keptOnTrust, content, job); size > keptOnTrust) {
        content = Bytes();
        content.reserve(size);
        inflateAll(source, size, content, job);
    }
    return content;
}

} // namespace

Source withoutGzip(Source source, const Job& job) {
    // Artifact stores gzip what was gzipped already. The bound stops a file that unpacks to itself.
    for (int layers = 0; layers < 3 && isGzip(source.bytes->view()); ++layers) {
        job.begin("Unpacking");
        source.bytes = std::make_shared<Bytes>(gunzip(source, job));
        source.path.clear();
    }
    return source;
}

} // namespace plandiff
