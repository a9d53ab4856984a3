// The calls that differ between POSIX and Windows, for the rest of this folder. The build takes one of native/.
#pragma once

#include "core/base/descriptor.h"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

struct uv_process_s;

namespace plandiff::platform::native {

enum class Access : std::uint8_t { Read, CreateNew, Append };

// These fail as their POSIX namesakes do, with errno set.
Descriptor open(const std::filesystem::path& path, Access access);
std::ptrdiff_t read(int file, char* bytes, std::size_t most);
std::ptrdiff_t write(int file, std::string_view bytes);
int fsync(int file);
int close(int file);
bool isWritable(const std::filesystem::path& path);

/// False if a pipe has stayed quiet for that long.
bool waitForInput(int file, int milliseconds);

void prepareStandardStreams();
bool understandsEscapes(int terminal);
bool hasDisplay();
std::vector<std::string> argumentsOf(int count, char** narrow);

extern const char searchPathSeparator;
/// The file that runs when `path` is asked for; empty if there is none.
std::filesystem::path programAt(const std::filesystem::path& path);

/// Undoes something when its last copy goes.
using Guard = std::shared_ptr<void>;

/// Bytes that a child can open by `name`, and seek in.
struct HandedFile {
    std::filesystem::path name;
    Descriptor standardInput; ///< the child must get this, if it is open
    Guard removal;
};
/// Throws std::system_error.
HandedFile handOver(std::string_view bytes);

/// Gives the flags with which libuv is to start a child for `ownTreeOf`.
unsigned prepareSpawn();
/// The child and all that it starts end with the guard, or with this process.
Guard ownTreeOf(const uv_process_s& child);

} // namespace plandiff::platform::native
