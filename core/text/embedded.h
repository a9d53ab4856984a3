// Documents inside strings: JSON, YAML, XML, HCL, base64 and gzip. Masking and diffing both take them apart here, one
// layer at a time, so that what is shown decoded has been checked decoded.
#pragma once

#include "core/json/document.h"

#include <optional>
#include <string>

namespace plandiff {

enum class Layer : std::uint8_t { Json, Yaml, Base64, Base64Gzip, Xml, Hcl };

/// "JSON", "base64 gzip".
std::string_view nameOf(Layer layer);
std::optional<Layer> layerNamed(std::string_view name);
/// The Terraform function that makes it: "jsonencode", "base64gzip". Empty if there is none.
std::string_view functionOf(Layer layer);
/// Its secrets are found in its text, as in a script, and not by its structure. An XML element's sibling or an HCL
/// block's label can be what makes a value secret, so such a document may be shown opened only if that hides as much.
bool isMaskedAsText(Layer layer);

/// How far inside a plan's string some text lies. It bounds the work on that string.
struct Nesting {
    std::uint8_t layers = 0;
    float growth = 1; ///< how many times larger gzip and aliases have made it
};

struct Embedded {
    /// Null for plain text. Its root is a string where the layer only encodes text.
    std::shared_ptr<const json::Document> document;
    Layer layer = Layer::Json;
    Nesting nesting; ///< of what the document holds
    /// It seems to hold more, but is past a limit. Such text is opaque, and cannot be shown to hold no secret.
    bool unchecked = false;

    json::Value root() const { return document ? document->root() : json::Value(); }
};

/// The outermost layer of `text`, if all of it is one that is not masked as text.
Embedded takeApart(std::string_view text, Nesting nesting = {});
/// The same for every kind, to compare documents or to follow a rule's path into one.
Embedded takeAnyApart(std::string_view text, Nesting nesting = {});

/// JSON or YAML that `takeApart` refuses, but that some reader takes: with a key twice, whose values become a list, or
/// with a comma before a closing bracket. It is for finding secrets, and never for comparing.
Embedded readLoosely(std::string_view text, Nesting nesting);

/// What a run of base64 holds, unpacked if that is gzip.
struct Decoded {
    std::string bytes;
    Layer layer = Layer::Base64;
    Nesting nesting;
    bool whole = true; ///< false for damaged gzip, of which `bytes` is the start
    bool unchecked = false;
};

/// `run` and `skipped` are as for `decodeBase64`.
Decoded decodeRun(std::string_view run, Nesting nesting, std::size_t skipped = 0);

/// UTF-8 with no control characters but those that lay text out.
bool isReadableText(std::string_view bytes);

} // namespace plandiff
