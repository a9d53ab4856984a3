#include "core/text/yaml.h"

#include "core/base/text.h"
#include "core/json/builder.h"

#include <yaml.h>

#include <algorithm>
#include <map>

namespace plandiff {
namespace {

using json::Kind;

std::string_view textOf(const yaml_char_t* text) {
    return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

Kind kindOfUnquoted(std::string_view text) {
    if (isOneOf(text, {"", "~", "null", "Null", "NULL"})) {
        return Kind::Null;
    }
    if (text == "true" || text == "false") {
        return text == "true" ? Kind::True : Kind::False;
    }
    const bool numeric =
        std::ranges::any_of(text, isDigit) && text.find_first_not_of("0123456789+-._eExo") == std::string_view::npos;
    return numeric || isOneOf(lowerCased(text), {"true", "false", "yes", "no", "on", "off"}) ? Kind::Number
                                                                                             : Kind::String;
}

/// libyaml skips comments, so they are taken from the gaps between the scalars that it reports.
class Comments {
public:
    explicit Comments(std::string_view text) : m_text(text) {}

    /// libyaml counts characters.
    void passScalar(std::size_t firstCharacter, std::size_t endCharacter) {
        takeFrom(advanceTo(firstCharacter));
        advanceTo(endCharacter);
    }

    std::vector<std::string_view> finish() {
        takeFrom(m_text.substr(m_byte));
        return std::move(m_found);
    }

private:
    std::string_view advanceTo(std::size_t character) {
        const std::size_t start = m_byte;
        for (; m_character < character && m_byte < m_text.size(); ++m_character) {
            while (++m_byte < m_text.size() && isContinuationByte(m_text[m_byte])) {
            }
        }
        return m_text.substr(start, m_byte - start);
    }

    void takeFrom(std::string_view gap) {
        for (std::size_t at = gap.find('#'); at != std::string_view::npos; at = gap.find('#')) {
            const std::size_t end = std::min(gap.find('\n', at), gap.size());
            m_found.push_back(trimmed(gap.substr(at, end - at)));
            gap.remove_prefix(end);
        }
    }

    std::string_view m_text;
    std::size_t m_byte = 0;
    std::size_t m_character = 0;
    std::vector<std::string_view> m_found;
};

class YamlReader {
public:
    YamlReader(std::string_view text, std::size_t mostDepth, std::size_t mostBytes)
        : m_comments(text), m_mostDepth(mostDepth), m_mostBytes(mostBytes) {
        if (yaml_parser_initialize(&m_parser) == 0) {
            throw std::bad_alloc();
        }
        yaml_parser_set_input_string(&m_parser, reinterpret_cast<const unsigned char*>(text.data()), text.size());
    }
    YamlReader(const YamlReader&) = delete;
    YamlReader& operator=(const YamlReader&) = delete;
    ~YamlReader() { yaml_parser_delete(&m_parser); }

    ParsedYaml read() {
        for (;;) {
            yaml_event_t event{};
            const std::unique_ptr<yaml_event_t, decltype(&yaml_event_delete)> owner(&event, yaml_event_delete);
            if (yaml_parser_parse(&m_parser, &event) == 0 || !take(event)) {
                return {};
            }
            const Built& open = m_open.back().whole;
            if (m_open.size() + open.depth > m_mostDepth || open.bytes > m_mostBytes) {
                return {.tooMuch = true};
            }
            if (event.type == YAML_STREAM_END_EVENT) {
                return finish();
            }
        }
    }

private:
    struct Built {
        json::Node node{};
        std::size_t bytes = 1;
        std::size_t depth = 0;
    };
    struct Open {
        bool isMapping = false;
        std::string anchor;
        std::string tag;
        std::vector<json::Node> children;
        std::optional<std::string> key;
        Built whole;
    };

    /// False for what a JSON document cannot hold.
    bool take(const yaml_event_t& event) {
        switch (event.type) {
        case YAML_SCALAR_EVENT:
            return takeScalar(event);
        case YAML_ALIAS_EVENT: {
            const auto found = m_anchors.find(textOf(event.data.alias.anchor));
            return found != m_anchors.end() && !wantsKey() && add(found->second, {}, {});
        }
        case YAML_SEQUENCE_START_EVENT:
            return begin(false, event.data.sequence_start.anchor, event.data.sequence_start.tag);
        case YAML_MAPPING_START_EVENT:
            return begin(true, event.data.mapping_start.anchor, event.data.mapping_start.tag);
        case YAML_SEQUENCE_END_EVENT:
        case YAML_MAPPING_END_EVENT:
            return end();
        default:
            return true;
        }
    }

    bool wantsKey() const { return m_open.back().isMapping && !m_open.back().key; }

    bool takeScalar(const yaml_event_t& event) {
        const auto& scalar = event.data.scalar;
        const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
        m_comments.passScalar(event.start_mark.index, event.end_mark.index);
        if (wantsKey()) {
            m_open.back().key = text;
            m_open.back().whole.bytes += text.size();
            return true;
        }
        const Kind kind = scalar.style == YAML_PLAIN_SCALAR_STYLE ? kindOfUnquoted(text) : Kind::String;
        return add({m_builder.scalar(kind, text), text.size() + 1}, textOf(scalar.anchor), textOf(scalar.tag));
    }

    bool begin(bool isMapping, const yaml_char_t* anchor, const yaml_char_t* tag) {
        const bool isKey = wantsKey();
        m_open.push_back({isMapping, std::string(textOf(anchor)), std::string(textOf(tag))});
        return !isKey;
    }

    bool end() {
        Open done = std::move(m_open.back());
        m_open.pop_back();
        const std::optional<json::Node> node =
            done.isMapping ? m_builder.object(done.children) : m_builder.array(done.children);
        if (m_open.size() == 1 && done.isMapping && done.tag.empty()) {
            m_topMembers = std::move(done.children);
        }
        return node && add({*node, done.whole.bytes, done.whole.depth + 1}, done.anchor, done.tag);
    }

    bool add(Built built, std::string_view anchor, std::string_view tag) {
        if (!tag.empty()) {
            built = {*m_builder.object({m_builder.named(tag, built.node)}), built.bytes + tag.size(), built.depth + 1};
        }
        if (!anchor.empty()) {
            m_anchors.insert_or_assign(std::string(anchor), built);
        }
        Open& parent = m_open.back();
        parent.children.push_back(parent.key ? m_builder.named(*parent.key, built.node) : built.node);
        parent.key.reset();
        parent.whole.bytes += built.bytes;
        parent.whole.depth = std::max(parent.whole.depth, built.depth);
        return true;
    }

    ParsedYaml finish() {
        std::vector<json::Node>& documents = m_open.back().children;
        std::erase_if(documents, [](const json::Node& node) { return static_cast<Kind>(node.kind) == Kind::Null; });
        if (documents.empty() || std::ranges::any_of(documents, [](const json::Node& node) {
                return static_cast<Kind>(node.kind) < Kind::Array;
            })) {
            return {};
        }
        std::vector<json::Node> comments;
        for (const std::string_view comment : m_comments.finish()) {
            comments.push_back(m_builder.scalar(Kind::String, comment));
        }
        if (!comments.empty()) {
            const bool isOneMapping = documents.size() == 1 && !m_topMembers.empty();
            std::vector<json::Node> members = isOneMapping ? m_topMembers : std::vector<json::Node>();
            members.push_back(m_builder.named(yamlCommentsKey, m_builder.array(comments)));
            const std::optional<json::Node> holder = m_builder.object(members);
            if (!holder) {
                return {};
            }
            documents.resize(isOneMapping ? 0 : documents.size());
            documents.push_back(*holder);
        }
        return {m_builder.finish(documents.size() == 1 ? documents.front() : m_builder.array(documents)),
                m_open.back().whole.bytes};
    }

    yaml_parser_t m_parser{};
    json::Builder m_builder;
    Comments m_comments;
    std::size_t m_mostDepth;
    std::size_t m_mostBytes;
    std::vector<Open> m_open{1}; ///< the first holds the documents
    std::vector<json::Node> m_topMembers;
    std::map<std::string, Built, std::less<>> m_anchors;
};

} // namespace

bool isPlainYamlString(std::string_view text) {
    return kindOfUnquoted(text) == Kind::String && isAlphanumeric(text.front()) && !text.ends_with(':') &&
           std::ranges::all_of(text, [](char c) { return isAlphanumeric(c) || contains("-_./:@=", {&c, 1}); });
}

ParsedYaml parseYaml(std::string_view text, std::size_t mostDepth, std::size_t mostBytes) {
    return YamlReader(text, mostDepth, mostBytes).read();
}

} // namespace plandiff
