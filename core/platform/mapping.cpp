#include "core/platform/files.h"

#ifdef __linux__
#include <atomic>
#include <csignal>
#include <cstring>
#include <sys/mman.h>
#include <tuple>
#include <unistd.h>
#endif

namespace plandiff::platform {

#ifdef __linux__

std::shared_ptr<const Bytes> InputFile::map() const {
    const std::size_t size = m_size.value_or(0);
    const std::size_t room = size + Bytes::padding;
    void* const start = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        return nullptr;
    }
    const std::shared_ptr<char> owner(static_cast<char*>(start), [room](char* data) { munmap(data, room); });
    // The last page is copied, so that the zeros behind it stay zeros if the file grows.
    const std::size_t tail = size % static_cast<std::size_t>(getpagesize());
    const std::size_t whole = size - tail;
    if (mmap(start, whole, PROT_READ, MAP_PRIVATE | MAP_FIXED | MAP_POPULATE, m_file.number(), 0) == MAP_FAILED ||
        pread(m_file.number(), owner.get() + whole, tail, static_cast<off_t>(whole)) != static_cast<ssize_t>(tail)) {
        return nullptr;
    }
    return std::make_shared<const Bytes>(std::string_view(owner.get(), size), owner);
}

void endOnLostMapping(const char* message, int status) {
    static std::atomic<const char*> lastWords;
    static std::atomic<int> exitStatus;
    lastWords = message;
    exitStatus = status;
    std::signal(SIGBUS, [](int) {
        // Several threads can meet the gap at once. The first tells of it and ends the others.
        if (const char* text = lastWords.exchange(nullptr)) {
            std::ignore = write(STDERR_FILENO, text, std::strlen(text));
            _exit(exitStatus);
        }
        pause();
    });
}

#else

std::shared_ptr<const Bytes> InputFile::map() const {
    return nullptr;
}

void endOnLostMapping(const char* /*message*/, int /*status*/) {}

#endif

} // namespace plandiff::platform
