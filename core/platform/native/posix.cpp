#include "core/base/parallel.h"
#include "core/platform/native.h"

#include <uv.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace plandiff::platform::native {
namespace {

namespace fs = std::filesystem;

/// The process groups of the running children. A terminal's Ctrl+C does not reach them by itself.
std::array<std::atomic<int>, 256> runningGroups;

void endChildrenAndRaise(int signal) {
    for (const std::atomic<int>& group : runningGroups) {
        if (const int leader = group.load(); leader > 0) {
            ::kill(-leader, SIGKILL);
        }
    }
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void watchSignals() {
    static std::once_flag once;
    std::call_once(once, [] {
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
            // Under nohup, or in a program that has its own handler, it stays as it is.
            if (const auto previous = std::signal(signal, endChildrenAndRaise); previous != SIG_DFL) {
                std::signal(signal, previous);
            }
        }
    });
}

void exchangeGroup(int from, int to) {
    for (std::atomic<int>& group : runningGroups) {
        if (int expected = from; group.compare_exchange_strong(expected, to)) {
            return;
        }
    }
}

} // namespace

const char searchPathSeparator = ':';

Descriptor open(const fs::path& path, Access access) {
    constexpr std::array flags{O_RDONLY | O_NONBLOCK, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY | O_APPEND};
    return Descriptor(::open(path.c_str(), flags.at(static_cast<std::size_t>(access)) | O_CLOEXEC, 0666));
}

std::ptrdiff_t read(int file, char* bytes, std::size_t most) {
    return ::read(file, bytes, most);
}

std::ptrdiff_t write(int file, std::string_view bytes) {
    return ::write(file, bytes.data(), bytes.size());
}

int fsync(int file) {
    return ::fsync(file);
}

int close(int file) {
    return ::close(file);
}

bool isWritable(const fs::path& path) {
    return ::access(path.c_str(), W_OK) == 0;
}

bool waitForInput(int file, int milliseconds) {
    pollfd waiting{file, POLLIN, 0};
    return ::poll(&waiting, 1, milliseconds) != 0;
}

void prepareStandardStreams() {
    // A file-size limit should give an error and a clean-up, as a full disk does.
    std::signal(SIGXFSZ, SIG_IGN);
}

bool understandsEscapes(int terminal) {
    return ::isatty(terminal) != 0;
}

bool hasDisplay() {
#ifdef __APPLE__
    return true;
#else
    const auto isSet = [](const char* value) { return value != nullptr && *value != '\0'; };
    return isSet(std::getenv("DISPLAY")) || isSet(std::getenv("WAYLAND_DISPLAY"));
#endif
}

std::vector<std::string> argumentsOf(int count, char** narrow) {
    return {narrow + 1, narrow + count};
}

fs::path programAt(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0 ? path : fs::path();
}

HandedFile handOver(std::string_view bytes) {
#ifdef __linux__
    Descriptor file(::memfd_create("plan", MFD_CLOEXEC));
#else
    std::string name = (fs::temp_directory_path() / "plandiff-XXXXXX").string();
    Descriptor file(::mkstemp(name.data()));
    ::unlink(name.c_str());
#endif
    if (!file || !file.writeAll(bytes) || ::lseek(file.number(), 0, SEEK_SET) != 0) {
        throw std::system_error(errno, std::generic_category());
    }
    return {"/dev/stdin", std::move(file)};
}

unsigned prepareSpawn() {
    watchSignals();
    return UV_PROCESS_DETACHED; // so that it leads a process group
}

Guard ownTreeOf(const uv_process_t& child) {
    exchangeGroup(0, child.pid);
    return {nullptr, [leader = child.pid](void*) {
                ::kill(-leader, SIGKILL);
                exchangeGroup(leader, 0);
            }};
}

} // namespace plandiff::platform::native

void plandiff::runWithFullStack(const std::function<void()>& work) {
    constexpr std::size_t fullStack = std::size_t{8} << 20U;
    pthread_attr_t attributes{};
    pthread_attr_init(&attributes);
    std::size_t usualStack = 0;
    pthread_attr_getstacksize(&attributes, &usualStack);
    pthread_attr_setstacksize(&attributes, fullStack);
    const auto run = [](void* function) -> void* {
        (*static_cast<const std::function<void()>*>(function))();
        return nullptr;
    };
    pthread_t thread{};
    if (usualStack < fullStack &&
        pthread_create(&thread, &attributes, run, const_cast<std::function<void()>*>(&work)) == 0) {
        pthread_join(thread, nullptr);
    } else {
        work();
    }
    pthread_attr_destroy(&attributes);
}
