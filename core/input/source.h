// The bytes of a file, a pipe or the clipboard, read once.
#pragma once

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/base/job.h"
#include "core/platform/files.h"

#include <filesystem>
#include <istream>
#include <memory>
#include <string>

namespace plandiff {

inline constexpr std::size_t mostInputBytes = std::size_t{1} << 30U; // a document's offsets have 31 bits

struct Source {
    std::string name;           ///< for messages and reports
    std::filesystem::path path; ///< set only if a regular file holds exactly `bytes`
    std::shared_ptr<const Bytes> bytes;
    /// The saved plan of which this is the `show -json`, if that is at hand. It holds what the JSON leaves out.
    std::shared_ptr<const Source> shownFrom;
    std::shared_ptr<const platform::InputFile> mappedFile; ///< if `bytes` are no copy
};

enum class Reading : std::uint8_t {
    Copy,
    /// A large file is read where it lies, since copying it can take a third of a report's time. In return, nothing
    /// made from it may be written out before `throwIfChanged`, and see `platform::endOnLostMapping`.
    MapIfLarge,
};

/// Reads a file or a pipe. Throws Error or Cancelled.
Source readSource(const std::filesystem::path& path, const Job& job = {}, Reading reading = Reading::Copy);
Source readSource(std::string name, std::istream& stream);
Source sourceFromBytes(std::string name, std::string_view bytes);

/// Throws Error if a mapped file has been written to: it may have been hashed as one plan and explained as another.
void throwIfChanged(const Source& source);

Error tooLarge(const std::string& name);

} // namespace plandiff
