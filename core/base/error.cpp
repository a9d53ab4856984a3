#include "core/base/error.h"

#include "core/base/text.h"
#include "core/base/unicode.h"

#include <utility>

namespace plandiff {

Error::Error(ErrorKind kind, const std::string& file, std::string cause, std::string nextStep)
    : std::runtime_error(
          concat(printable(file), file.empty() ? "" : ": ", cause, ".", nextStep.empty() ? "" : " ", nextStep)),
      m_kind(kind), m_file(printable(file)), m_cause(std::move(cause)), m_nextStep(std::move(nextStep)) {}

} // namespace plandiff
