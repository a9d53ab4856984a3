// The one exception for bad input and failed I/O. Its text is safe to show: it never quotes a value.
#pragma once

#include <stdexcept>
#include <string>

namespace plandiff {

enum class ErrorKind {
    Unreadable,
    Malformed,
    NotAPlan,
    ProviderSchema, ///< a schema where a plan was wanted; `loadSchema` would take it
    SavedPlan,      ///< a binary or encrypted plan, and no converter was given
    Conversion,
    Limit,
    Unwritable,
    Usage,
};

class Error : public std::runtime_error {
public:
    /// `what()` is "file: cause. Next step." `cause` is a clause and `nextStep` whole sentences.
    Error(ErrorKind kind, const std::string& file, std::string cause, std::string nextStep);

    ErrorKind kind() const { return m_kind; }
    const std::string& file() const { return m_file; }
    const std::string& cause() const { return m_cause; }
    const std::string& nextStep() const { return m_nextStep; }

private:
    ErrorKind m_kind;
    std::string m_file;
    std::string m_cause;
    std::string m_nextStep;
};

/// What to report for std::bad_alloc. `file` may be empty. Implemented in core/platform.
Error outOfMemory(const std::string& file);

} // namespace plandiff
