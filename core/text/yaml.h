// YAML as a JSON document, by libyaml.
#pragma once

#include "core/json/document.h"

namespace plandiff {

/// The member that holds a document's comments, so that they are compared and masked like the rest.
inline constexpr std::string_view yamlCommentsKey = "(comments)";
/// The member that says, in phrases, what JSON cannot and some reader heeds: that `<<` comes after other keys, that the
/// key `on` has no quotes, that `#cloud-config` is not at the top. So equal documents are equal for Helm too.
inline constexpr std::string_view yamlFormKey = "(form)";

struct ParsedYaml {
    /// Null unless the text is YAML with scalar keys, none of them twice. Several documents become an array, and a
    /// tagged value an object with the tag as its key. An unquoted scalar that some reader takes for something other
    /// than a string, such as `1.10` or `yes`, is a number with that very text.
    std::unique_ptr<json::Document> document;
    std::size_t expandedBytes = 0; ///< with every alias written out
    bool tooMuch = false;          ///< past a limit, so not read to its end
};

/// Whether that text, with no quotes, would plainly be read as that string.
bool isPlainYamlString(std::string_view text);

/// With `Keep`, the values of a key that occurs twice become a list.
enum class RepeatedKeys : std::uint8_t { Refuse, Keep };

ParsedYaml parseYaml(std::string_view text, std::size_t mostDepth, std::size_t mostBytes,
                     RepeatedKeys repeatedKeys = RepeatedKeys::Refuse);

} // namespace plandiff
