#include "core/base/parallel.h"
#include "core/platform/native.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <random>
#include <span>
#include <system_error>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <sys/stat.h>

namespace plandiff::platform::native {
namespace {

namespace fs = std::filesystem;

/// The C library counts in an int, and a console refuses much less.
unsigned countOf(std::size_t bytes) {
    return static_cast<unsigned>(std::min<std::size_t>(bytes, std::size_t{1} << 24U));
}

} // namespace

const char searchPathSeparator = ';';

Descriptor open(const fs::path& path, Access access) {
    if (access == Access::Read && path == "/dev/stdin") {
        Descriptor input(_dup(0));
        if (input) {
            _setmode(input.number(), _O_BINARY);
        }
        return input;
    }
    constexpr std::array flags{_O_RDONLY, _O_WRONLY | _O_CREAT | _O_EXCL, _O_WRONLY | _O_APPEND};
    return Descriptor(_wopen(path.c_str(), flags.at(static_cast<std::size_t>(access)) | _O_BINARY | _O_NOINHERIT,
                             _S_IREAD | _S_IWRITE));
}

std::ptrdiff_t read(int file, char* bytes, std::size_t most) {
    return _read(file, bytes, countOf(most));
}

std::ptrdiff_t write(int file, std::string_view bytes) {
    return _write(file, bytes.data(), countOf(bytes.size()));
}

int fsync(int file) {
    return _commit(file);
}

int close(int file) {
    return _close(file);
}

bool isWritable(const fs::path& path) {
    constexpr int writing = 2;
    return _waccess(path.c_str(), writing) == 0;
}

bool waitForInput(int file, int milliseconds) {
    // An anonymous pipe cannot be waited for. Peeking fails on a file, and on a pipe that has ended.
    for (int waited = 0; waited < milliseconds; ++waited) {
        if (DWORD waiting = 0;
            PeekNamedPipe(uv_get_osfhandle(file), nullptr, 0, nullptr, &waiting, nullptr) == 0 || waiting > 0) {
            return true;
        }
        Sleep(1);
    }
    return false;
}

void prepareStandardStreams() {
    for (const int stream : {0, 1, 2}) {
        _setmode(stream, _O_BINARY);
    }
    SetConsoleOutputCP(CP_UTF8);
}

bool understandsEscapes(int terminal) {
    DWORD mode = 0;
    return GetConsoleMode(uv_get_osfhandle(terminal), &mode) != 0 &&
           SetConsoleMode(uv_get_osfhandle(terminal), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool hasDisplay() {
    return true;
}

std::vector<std::string> argumentsOf(int count, char** /*narrow*/) {
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(CommandLineToArgvW(GetCommandLineW(), &count),
                                                               LocalFree);
    std::vector<std::string> arguments;
    for (const wchar_t* word : std::span(wide.get(), static_cast<std::size_t>(count)).subspan(1)) {
        arguments.push_back(fs::path(word).string());
    }
    return arguments;
}

fs::path programAt(const fs::path& path) {
    std::error_code ignored;
    const fs::path withSuffix = fs::path(path) += ".exe";
    return fs::is_regular_file(withSuffix, ignored) ? withSuffix
                                                    : (fs::is_regular_file(path, ignored) ? path : fs::path());
}

/// Terraform opens a plan in a way that no nameless file allows. Only the user can read their temporary folder.
HandedFile handOver(std::string_view bytes) {
    const fs::path name = fs::temp_directory_path() / ("plandiff-" + std::to_string(std::random_device()()));
    Guard removal(nullptr, [name](void*) { _wunlink(name.c_str()); });
    if (const Descriptor file = open(name, Access::CreateNew); !file || !file.writeAll(bytes)) {
        throw std::system_error(errno, std::generic_category());
    }
    return {name, Descriptor(), std::move(removal)};
}

unsigned prepareSpawn() {
    return UV_PROCESS_WINDOWS_HIDE;
}

Guard ownTreeOf(const uv_process_t& child) {
    Guard job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    if (SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == 0 ||
        AssignProcessToJobObject(job.get(), child.process_handle) == 0) {
        return {child.process_handle, [](HANDLE process) { TerminateProcess(process, 1); }};
    }
    return job;
}

} // namespace plandiff::platform::native

void plandiff::runWithFullStack(const std::function<void()>& work) {
    work(); // the linker gives every thread one
}
