// Strict JSON (RFC 8259) to a Document. docs/architecture.md says why simdjson only validates the encoding here.
#pragma once

#include "core/json/document.h"

#include <exception>

namespace plandiff::json {

inline constexpr std::size_t mostDepth = 512; // a 30-statement WAF rule is 130 deep; 512 frames fit any thread

enum class Fault {
    Empty,
    Truncated,
    Syntax,
    BadString,
    BadUtf8,
    BadNumber,
    HugeExponent,
    DuplicateKey,
    TooDeep,
    TooLarge,
    TrailingContent,
};

struct ParseError : std::exception {
    ParseError(Fault what, std::size_t where) : fault(what), offset(where) {}
    const char* what() const noexcept override { return "malformed JSON"; }

    Fault fault;
    std::size_t offset;
};

/// Throws ParseError. `source` is at most 1 GiB.
std::unique_ptr<Document> parse(std::shared_ptr<const Bytes> source, std::size_t depthLimit = mostDepth);

/// The object or array that a string holds as JSON, as policies do; null if it holds none.
std::unique_ptr<Document> parseEmbedded(std::string_view text);

} // namespace plandiff::json
