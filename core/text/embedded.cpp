#include "core/text/embedded.h"

#include "core/json/builder.h"
#include "core/json/parser.h"
#include "core/json/utf8_check.h"
#include "core/text/base64.h"
#include "core/text/hcl_document.h"
#include "core/text/inflate.h"
#include "core/text/xml.h"
#include "core/text/yaml.h"

#include <algorithm>
#include <array>

namespace plandiff {
namespace {

// A gzipped cloud-init that writes a Kubernetes Secret with a Docker login is six layers deep.
constexpr std::uint8_t mostLayers = 12;
constexpr std::size_t mostDepthOfALayer = 64;
// Scripts and manifests pack by ten or twenty. Gzip can reach a thousand, and aliases have no bound.
constexpr float mostGrowth = 200;
constexpr std::size_t mostUnpackedBytes = std::size_t{64} << 20U; // far above what any cloud takes as one value
// One in 100,000 random ids of this length decodes to readable text; of half the length, one in 300.
constexpr std::size_t leastBase64Digits = 16;

std::size_t roomFor(std::string_view packed, Nesting nesting) {
    return std::min(mostUnpackedBytes,
                    static_cast<std::size_t>(static_cast<float>(packed.size()) * mostGrowth / nesting.growth));
}

Nesting within(Nesting outer, std::size_t packedSize, std::size_t size) {
    return {static_cast<std::uint8_t>(outer.layers + 1),
            outer.growth * std::max(1.0F, static_cast<float>(size) / static_cast<float>(packedSize))};
}

Embedded asJson(std::string_view text, Nesting nesting) {
    text = trimmed(text);
    const bool isQuoted = text.starts_with('"') && text.ends_with('"') && contains(text, "\\");
    if (!isQuoted && !(text.starts_with('{') && text.ends_with('}')) &&
        !(text.starts_with('[') && text.ends_with(']'))) {
        return {};
    }
    try {
        return {json::parse(std::make_shared<Bytes>(text), mostDepthOfALayer), Layer::Json, within(nesting, 1, 1)};
    } catch (const json::ParseError& error) {
        return {.unchecked = error.fault == json::Fault::TooDeep};
    }
}

/// Nearly any text is a YAML scalar, so ask for a first line that opens a mapping or a sequence.
bool looksLikeYaml(std::string_view text) {
    if (!contains(text, "\n") || text.starts_with("#!")) {
        return false;
    }
    for (text = trimmed(text); text.starts_with('#');) {
        text = trimmed(text.substr(std::min(text.find('\n'), text.size())));
    }
    const std::string_view line = trimmed(text.substr(0, text.find('\n')));
    return line == "---" || line == "-" || line.starts_with("- ") || line.starts_with("--- ") || line.ends_with(':') ||
           contains(line, ": ");
}

Embedded asYaml(std::string_view text, Nesting nesting) {
    if (!looksLikeYaml(text)) {
        return {};
    }
    ParsedYaml yaml = parseYaml(text, mostDepthOfALayer, roomFor(text, nesting));
    return {std::move(yaml.document), Layer::Yaml, within(nesting, text.size(), yaml.expandedBytes), yaml.tooMuch};
}

Embedded asBase64(std::string_view text, Nesting nesting) {
    text = trimmed(text);
    if (text.size() < leastBase64Digits || !std::ranges::any_of(text.substr(0, leastBase64Digits), isUpper) ||
        findBase64(text, leastBase64Digits) != std::vector<Span>{{0, text.size()}}) {
        return {};
    }
    const Decoded decoded = decodeRun(text, nesting);
    if (decoded.unchecked || !decoded.whole || !isReadableText(decoded.bytes)) {
        return {.unchecked = decoded.unchecked};
    }
    json::Builder builder;
    return {builder.finish(builder.scalar(json::Kind::String, decoded.bytes)), decoded.layer, decoded.nesting};
}

Embedded asXml(std::string_view text, Nesting nesting) {
    const bool isInTags = trimmed(text).starts_with('<') && trimmed(text).ends_with('>');
    return {isInTags ? parseXml(text, mostDepthOfALayer) : nullptr, Layer::Xml, within(nesting, 1, 1)};
}

Embedded asHcl(std::string_view text, Nesting nesting) {
    const bool mayHoldBlock = contains(text, "{") && contains(text, "=") && !text.starts_with("#!");
    return {mayHoldBlock ? parseHclDocument(text, mostDepthOfALayer) : nullptr, Layer::Hcl, within(nesting, 1, 1)};
}

struct DocumentKind {
    Layer layer;
    std::string_view name;
    std::string_view function;
    /// Gives no document for text of another kind. Null where the row above opens this kind too.
    Embedded (*open)(std::string_view text, Nesting nesting);
    bool isMaskedAsText = false;
};

/// In the order in which they are tried.
constexpr std::array<DocumentKind, 6> documentKinds{{
    {Layer::Json, "JSON", "jsonencode", asJson},
    {Layer::Base64, "base64", "base64encode", asBase64},
    {Layer::Base64Gzip, "base64 gzip", "base64gzip", nullptr},
    {Layer::Yaml, "YAML", "yamlencode", asYaml},
    {Layer::Xml, "XML", "", asXml, true},
    {Layer::Hcl, "HCL", "", asHcl, true},
}};

const DocumentKind& documentKindOf(Layer layer) {
    return *std::ranges::find(documentKinds, layer, &DocumentKind::layer);
}

} // namespace

std::string_view nameOf(Layer layer) {
    return documentKindOf(layer).name;
}

std::optional<Layer> layerNamed(std::string_view name) {
    const auto* const kind = std::ranges::find(documentKinds, name, &DocumentKind::name);
    return kind != documentKinds.end() ? std::optional(kind->layer) : std::nullopt;
}

std::string_view functionOf(Layer layer) {
    return documentKindOf(layer).function;
}

bool isMaskedAsText(Layer layer) {
    return documentKindOf(layer).isMaskedAsText;
}

Embedded takeApart(std::string_view text, Nesting nesting) {
    for (const DocumentKind& kind : documentKinds) {
        Embedded embedded = kind.open != nullptr && !kind.isMaskedAsText ? kind.open(text, nesting) : Embedded();
        if (embedded.document || embedded.unchecked) {
            return nesting.layers < mostLayers ? std::move(embedded) : Embedded{.unchecked = true};
        }
    }
    return {};
}

Embedded takeAnyApart(std::string_view text, Nesting nesting) {
    Embedded embedded = takeApart(text, nesting);
    for (const DocumentKind& kind : documentKinds) {
        if (kind.isMaskedAsText && !embedded.document && !embedded.unchecked && nesting.layers < mostLayers) {
            embedded = kind.open(text, nesting);
        }
    }
    return embedded.document || embedded.unchecked ? embedded : Embedded();
}

Embedded readLoosely(std::string_view text, Nesting nesting) {
    const bool isBracketed = trimmed(text).starts_with('{') || trimmed(text).starts_with('[');
    if (nesting.layers >= mostLayers || !(isBracketed || looksLikeYaml(text))) {
        return {};
    }
    // JSON is YAML, which allows the comma. It allows no tab before the first bracket.
    ParsedYaml yaml =
        parseYaml(isBracketed ? trimmed(text) : text, mostDepthOfALayer, roomFor(text, nesting), RepeatedKeys::Keep);
    return {std::move(yaml.document), Layer::Yaml, within(nesting, text.size(), yaml.expandedBytes)};
}

Decoded decodeRun(std::string_view run, Nesting nesting, std::size_t skipped) {
    Decoded decoded{.bytes = decodeBase64(run, skipped)};
    const std::size_t room = roomFor(run, nesting);
    for (decoded.nesting = within(nesting, 1, 1); decoded.whole && isGzip(decoded.bytes); ++decoded.nesting.layers) {
        std::string content;
        const Inflated outcome =
            inflateGzip(decoded.bytes, [&](std::string_view piece) { return content.append(piece).size() <= room; });
        if (outcome == Inflated::Stopped || decoded.nesting.layers > mostLayers) {
            return {.unchecked = true};
        }
        decoded.bytes = std::move(content);
        decoded.layer = Layer::Base64Gzip;
        decoded.whole = outcome == Inflated::Whole;
    }
    decoded.nesting.growth = within(nesting, run.size(), decoded.bytes.size()).growth;
    decoded.unchecked = nesting.layers >= mostLayers && isReadableText(decoded.bytes);
    return decoded;
}

bool isReadableText(std::string_view bytes) {
    const auto isControl = [](char c) {
        return (static_cast<unsigned char>(c) < ' ' && !isSpace(c) && c != '\x1b') || c == '\x7f';
    };
    return !bytes.empty() && std::ranges::none_of(bytes, isControl) && !json::findInvalidUtf8(bytes);
}

} // namespace plandiff
