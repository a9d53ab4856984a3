// Just enough of HCL to tell code from literal text and comments. Any bytes give tokens.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace plandiff {

struct HclToken {
    enum class Kind : std::uint8_t {
        Name,
        Number,
        Text /* within a string or a heredoc */,
        Sign,
        Space,
        Comment,
        Newline
    };

    Kind kind = Kind::Sign;
    std::string_view text; ///< never more than one line, unless it is a comment
    std::size_t line = 1;
    std::size_t depth = 0; ///< how many brackets, strings and templates are around it
};

/// The tokens' texts add up to `source`.
std::vector<HclToken> lexHcl(std::string_view source);
/// The same for text with `${…}` in it and no quotes around it, as a string of a .tf.json file holds.
std::vector<HclToken> lexHclTemplate(std::string_view text);

} // namespace plandiff
