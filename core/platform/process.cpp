#include "core/platform/process.h"

#include "core/base/descriptor.h"
#include "core/base/text.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <system_error>

#include <atomic>
#include <csignal>
#include <mutex>
#include <sys/mman.h>
#include <unistd.h>

namespace plandiff::platform {
namespace {

namespace fs = std::filesystem;

void check(int status) {
    if (status < 0) {
        throw std::system_error(-status, std::generic_category());
    }
}

Descriptor anonymousFile(std::string_view bytes) {
#ifdef __linux__
    Descriptor file(::memfd_create("plan", MFD_CLOEXEC));
#else
    std::string name = (fs::temp_directory_path() / "plandiff-XXXXXX").string();
    Descriptor file(::mkstemp(name.data()));
    ::unlink(name.c_str());
#endif
    check(file && file.writeAll(bytes) && ::lseek(file.number(), 0, SEEK_SET) == 0 ? 0 : -errno);
    return file;
}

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

std::vector<std::string> environmentWith(std::map<std::string, std::optional<std::string>> settings) {
    uv_env_item_t* inherited = nullptr;
    int count = 0;
    check(uv_os_environ(&inherited, &count));
    for (const uv_env_item_t& variable : std::span(inherited, count)) {
        settings.emplace(variable.name, variable.value);
    }
    uv_os_free_environ(inherited, count);
    std::erase_if(settings, [](const auto& one) { return !one.second; });
    std::vector<std::string> lines(settings.size());
    std::ranges::transform(settings, lines.begin(), [](const auto& one) { return one.first + "=" + *one.second; });
    return lines;
}

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

class Child {
public:
    Child() { check(uv_loop_init(&m_loop)); }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ~Child() {
        if (m_process.pid > 0) {
            uv_kill(-m_process.pid, SIGKILL);
            exchangeGroup(m_process.pid, 0);
            while (!m_ended) {
                uv_run(&m_loop, UV_RUN_ONCE);
            }
        }
        uv_walk(&m_loop, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
        uv_run(&m_loop, UV_RUN_DEFAULT);
        uv_loop_close(&m_loop);
    }

    Outcome run(const Command& command, const Job& job) {
        constexpr std::uint64_t pollMilliseconds = 30; // how late a cancellation may be noticed
        start(command);
        uv_timer_init(&m_loop, &m_timer);
        uv_timer_start(&m_timer, [](uv_timer_t*) {}, pollMilliseconds, pollMilliseconds);
        // Its own children may keep the pipes open, so it is over when it has ended and they are quiet.
        for (bool over = false; !over && m_outcome.output.size() <= command.mostOutput;) {
            job.throwIfCancelled();
            const std::pair before(m_ended, printed());
            uv_run(&m_loop, m_ended ? UV_RUN_NOWAIT : UV_RUN_ONCE);
            over = before == std::pair(true, printed());
            if (m_outOfMemory) {
                throw std::bad_alloc();
            }
        }
        return std::exchange(m_outcome, {});
    }

private:
    std::size_t printed() const { return m_outcome.output.size() + m_outcome.errors.size(); }

    void start(const Command& command) {
        m_loop.data = this;
        const Descriptor input = command.input ? anonymousFile(*command.input) : Descriptor();
        const Descriptor output = capture(m_pipes[0], m_outcome.output);
        const Descriptor errors = capture(m_pipes[1], m_outcome.errors);
        std::array<uv_stdio_container_t, 3> streams{{{input ? UV_INHERIT_FD : UV_IGNORE, {.fd = input.number()}},
                                                     {UV_INHERIT_FD, {.fd = output.number()}},
                                                     {UV_INHERIT_FD, {.fd = errors.number()}}}};
        std::vector<std::string> words = command.arguments;
        words.insert(words.begin(), command.program.string());
        std::vector<std::string> settings = environmentWith(command.environment);
        std::vector<char*> arguments = pointersTo(words);
        std::vector<char*> environment = pointersTo(settings);
        const auto onExit = [](uv_process_t* process, std::int64_t status, int signal) {
            Child& self = *static_cast<Child*>(process->loop->data);
            self.m_ended = true;
            self.m_outcome.succeeded = status == 0 && signal == 0;
        };
        // Detached, it leads a process group, so that the providers that it starts can be ended with it.
        const uv_process_options_t options{onExit,
                                           arguments.front(),
                                           arguments.data(),
                                           environment.data(),
                                           command.folder.empty() ? nullptr : command.folder.c_str(),
                                           UV_PROCESS_DETACHED,
                                           streams.size(),
                                           streams.data()};
        watchSignals();
        const int status = uv_spawn(&m_loop, &m_process, &options);
        exchangeGroup(0, status < 0 ? 0 : m_process.pid);
        m_ended = status < 0;
        check(status);
    }

    /// The end for the child to write to. It is a pipe: libuv's own sockets cannot be opened as /dev/stdout.
    Descriptor capture(uv_pipe_t& pipe, Bytes& into) {
        std::array<uv_file, 2> ends{};
        check(uv_pipe(ends.data(), UV_NONBLOCK_PIPE, 0));
        Descriptor writing(ends[1]);
        uv_pipe_init(&m_loop, &pipe, 0);
        check(uv_pipe_open(&pipe, ends[0]));
        pipe.data = &into;
        const auto offer = [](uv_handle_t* handle, std::size_t size, uv_buf_t* buffer) {
            try {
                *buffer = uv_buf_init(static_cast<Bytes*>(handle->data)->prepare(size), static_cast<unsigned>(size));
            } catch (const std::bad_alloc&) {
                static_cast<Child*>(handle->loop->data)->m_outOfMemory = true;
            }
        };
        const auto take = [](uv_stream_t* stream, ssize_t count, const uv_buf_t*) {
            constexpr std::size_t mostErrorBytes = std::size_t{1} << 20U;
            Bytes& bytes = *static_cast<Bytes*>(stream->data);
            const bool isFull =
                &bytes == &static_cast<Child*>(stream->loop->data)->m_outcome.errors && bytes.size() > mostErrorBytes;
            bytes.commit(isFull ? 0 : static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        };
        check(uv_read_start(reinterpret_cast<uv_stream_t*>(&pipe), offer, take));
        return writing;
    }

    uv_loop_t m_loop{};
    uv_process_t m_process{};
    uv_timer_t m_timer{};
    std::array<uv_pipe_t, 2> m_pipes{};
    Outcome m_outcome;
    bool m_ended = false;
    bool m_outOfMemory = false;
};

bool isProgram(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) && ::access(path.c_str(), X_OK) == 0;
}

} // namespace

std::optional<fs::path> findProgram(const std::string& name) {
    if (contains(name, "/")) {
        return isProgram(name) ? std::optional(fs::absolute(name)) : std::nullopt;
    }
    const char* searchPath = std::getenv("PATH");
    for (const std::string_view folder : split(searchPath != nullptr ? searchPath : "", ':')) {
        if (!folder.empty() && isProgram(fs::path(folder) / name)) {
            return fs::absolute(fs::path(folder) / name);
        }
    }
    return std::nullopt;
}

Outcome runCommand(const Command& command, const Job& job) {
    return Child().run(command, job);
}

} // namespace plandiff::platform
