#include "core/platform/process.h"

#include "core/base/descriptor.h"
#include "core/base/text.h"
#include "core/platform/files.h"
#include "core/platform/native.h"

#include <uv.h>

#include <algorithm>
#include <array>
#include <span>
#include <system_error>
#include <utility>

namespace plandiff::platform {
namespace {

namespace fs = std::filesystem;

struct LibuvErrors : std::error_category {
    const char* name() const noexcept override { return "libuv"; }
    std::string message(int status) const override { return uv_strerror(status); }
};

void check(int status) {
    if (status < 0) {
        static const LibuvErrors category;
        throw std::system_error(status, category);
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
        m_tree.reset();
        while (!m_ended) {
            uv_run(&m_loop, UV_RUN_ONCE);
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
        std::vector<std::string> words = command.arguments;
        words.insert(words.begin(), command.program.string());
        if (command.input) {
            m_input = native::handOver(*command.input);
            words.push_back(m_input.name.string());
        }
        const Descriptor& input = m_input.standardInput;
        const Descriptor output = capture(m_pipes[0], m_outcome.output);
        const Descriptor errors = capture(m_pipes[1], m_outcome.errors);
        std::array<uv_stdio_container_t, 3> streams{{{input ? UV_INHERIT_FD : UV_IGNORE, {.fd = input.number()}},
                                                     {UV_INHERIT_FD, {.fd = output.number()}},
                                                     {UV_INHERIT_FD, {.fd = errors.number()}}}};
        std::vector<std::string> settings = environmentWith(command.environment);
        std::vector<char*> arguments = pointersTo(words);
        std::vector<char*> environment = pointersTo(settings);
        const auto onExit = [](uv_process_t* process, std::int64_t status, int signal) {
            Child& self = *static_cast<Child*>(process->loop->data);
            self.m_ended = true;
            self.m_outcome.succeeded = status == 0 && signal == 0;
        };
        const std::string folder = command.folder.string();
        const uv_process_options_t options{onExit,
                                           arguments.front(),
                                           arguments.data(),
                                           environment.data(),
                                           folder.empty() ? nullptr : folder.c_str(),
                                           native::prepareSpawn(),
                                           static_cast<int>(streams.size()),
                                           streams.data()};
        check(uv_spawn(&m_loop, &m_process, &options));
        m_ended = false;
        m_tree = native::ownTreeOf(m_process);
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
    native::HandedFile m_input;
    native::Guard m_tree;
    bool m_ended = true;
    bool m_outOfMemory = false;
};

} // namespace

std::string environmentVariable(const char* name) {
    std::size_t size = 1;
    std::string value(size, '\0');
    while (uv_os_getenv(name, value.data(), &size) == UV_ENOBUFS) {
        value.resize(size);
    }
    return value.substr(0, value.find('\0'));
}

std::optional<fs::path> findProgram(const std::string& name) {
    std::vector<fs::path> places;
    if (pathFrom(name).has_parent_path()) {
        places.push_back(pathFrom(name));
    } else {
        const std::string searchPath = environmentVariable("PATH");
        for (const std::string_view folder : split(searchPath, native::searchPathSeparator)) {
            places.push_back(folder.empty() ? fs::path() : pathFrom(folder) / pathFrom(name));
        }
    }
    for (const fs::path& place : places) {
        if (const fs::path program = native::programAt(place); !program.empty()) {
            return fs::absolute(program);
        }
    }
    return std::nullopt;
}

Outcome runCommand(const Command& command, const Job& job) {
    return Child().run(command, job);
}

} // namespace plandiff::platform
