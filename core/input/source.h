// The bytes of a file, a pipe or the clipboard, read once.
#pragma once

#include "core/base/bytes.h"
#include "core/base/error.h"
#include "core/base/job.h"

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
};

/// Reads a file or a pipe. Throws Error or Cancelled.
Source readSource(const std::filesystem::path& path, const Job& job = {});
Source readSource(std::string name, std::istream& stream);
Source sourceFromBytes(std::string name, std::string_view bytes);

Error tooLarge(const std::string& name);

} // namespace plandiff
