#include "app/convert/child_process.h"

#include "core/base/descriptor.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <memory>
#include <optional>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

namespace plandiff {
namespace {

constexpr int pollMilliseconds = 30;
constexpr std::size_t chunkSize = std::size_t{1} << 16U;

void check(int code) {
    if (code != 0) {
        throw std::system_error(code, std::generic_category());
    }
}

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        check(::pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno);
        reading = Descriptor(ends[0]);
        writing = Descriptor(ends[1]);
    }

    Descriptor reading;
    Descriptor writing;
};

std::vector<char*> pointersTo(std::vector<std::string>& strings) {
    std::vector<char*> pointers(strings.size() + 1);
    std::ranges::transform(strings, pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

std::vector<std::string> environmentWith(std::vector<std::string> settings) {
    const std::vector<std::string> overriding = settings;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view inherited = *entry;
        const std::string_view name = inherited.substr(0, inherited.find('=') + 1);
        if (std::ranges::none_of(overriding, [&](const std::string& setting) { return setting.starts_with(name); })) {
            settings.emplace_back(inherited);
        }
    }
    return settings;
}

/// Leads a process group of its own, so that the providers that it starts end with it.
class Child {
public:
    Child(const Command& command, int output, int errors) {
        posix_spawn_file_actions_t actions;
        check(posix_spawn_file_actions_init(&actions));
        const std::unique_ptr<posix_spawn_file_actions_t, int (*)(posix_spawn_file_actions_t*)> actionsOwner(
            &actions, posix_spawn_file_actions_destroy);
        check(command.inputDescriptor >= 0
                  ? posix_spawn_file_actions_adddup2(&actions, command.inputDescriptor, STDIN_FILENO)
                  : posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0));
        check(posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO));
        check(posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO));
        if (!command.folder.empty()) {
            check(posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str()));
        }
        posix_spawnattr_t attributes;
        check(posix_spawnattr_init(&attributes));
        const std::unique_ptr<posix_spawnattr_t, int (*)(posix_spawnattr_t*)> attributesOwner(&attributes,
                                                                                              posix_spawnattr_destroy);
        check(posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP));

        std::vector<std::string> arguments{command.program.string()};
        arguments.insert(arguments.end(), command.arguments.begin(), command.arguments.end());
        std::vector<std::string> environment = environmentWith(command.environment);
        check(posix_spawn(&m_id, command.program.c_str(), &actions, &attributes, pointersTo(arguments).data(),
                          pointersTo(environment).data()));
    }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;

    ~Child() {
        // It has not been reaped yet, so the number still names this group.
        ::kill(-m_id, SIGKILL);
        while (::waitpid(m_id, nullptr, 0) < 0 && errno == EINTR) {
        }
    }

    /// Whether it succeeded, once it has ended.
    std::optional<bool> result() const {
        siginfo_t status{};
        if (::waitid(P_PID, static_cast<id_t>(m_id), &status, WEXITED | WNOHANG | WNOWAIT) != 0) {
            return false;
        }
        return status.si_pid == 0 ? std::nullopt : std::optional(status.si_code == CLD_EXITED && status.si_status == 0);
    }

private:
    pid_t m_id = 0;
};

void readSome(pollfd& stream, Bytes& into) {
    if (stream.revents == 0) {
        return;
    }
    const ssize_t count = ::read(stream.fd, into.prepare(chunkSize), chunkSize);
    if (count > 0) {
        into.commit(static_cast<std::size_t>(count));
    } else if (count == 0 || errno != EINTR) {
        stream.fd = -1;
    }
}

} // namespace

Outcome runCommand(const Command& command, const Job& job) {
    Pipe output;
    Pipe errors;
    const Child child(command, output.writing.number(), errors.writing.number());
    output.writing.close();
    errors.writing.close();

    Outcome outcome;
    Bytes complaints;
    std::array<pollfd, 2> streams{{{output.reading.number(), POLLIN, 0}, {errors.reading.number(), POLLIN, 0}}};
    while (outcome.output.size() + complaints.size() <= command.mostOutput) {
        job.throwIfCancelled();
        // Its own children may keep the pipes open, so it is over when it has ended and they are quiet.
        const std::optional<bool> result = child.result();
        const bool closed = streams[0].fd < 0 && streams[1].fd < 0;
        const int ready = ::poll(streams.data(), streams.size(), result ? 0 : (closed ? 1 : pollMilliseconds));
        if (ready > 0) {
            readSome(streams[0], outcome.output);
            readSome(streams[1], complaints);
        } else if (ready == 0 && result) {
            outcome.succeeded = *result;
            break;
        }
    }
    outcome.errors = complaints.view();
    return outcome;
}

} // namespace plandiff
