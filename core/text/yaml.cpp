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

/// By YAML 1.1, which Helm, kubectl and cloud-init read, or by 1.2: `0x1F`, `1_000`, `12:30`, `2027-01-31 10:00:00 Z`.
bool mayBeNumberOrTime(std::string_view text) {
    const std::string lower = lowerCased(text);
    std::string digits = lower.substr(lower.starts_with('-') || lower.starts_with('+') ? 1 : 0);
    std::erase(digits, '_');
    const auto holdsOnly = [&](std::string_view characters) {
        return digits.find_first_not_of(characters) == std::string::npos;
    };
    const bool startsAsDate = digits.find_first_not_of("0123456789") == 4 && digits[4] == '-';
    return isOneOf(digits, {".inf", ".nan"}) ||
           (std::ranges::any_of(digits, isDigit) &&
            (holdsOnly("0123456789+-.exo") || (digits.starts_with("0x") && holdsOnly("0123456789abcdefx")) ||
             (digits.starts_with("0b") && holdsOnly("01b-+")) ||
             (isDigit(digits.front()) && holdsOnly("0123456789:.")) ||
             (startsAsDate && holdsOnly("0123456789+-:.tz \t"))));
}

Kind kindOfUnquoted(std::string_view text) {
    if (isOneOf(text, {"", "~", "null", "Null", "NULL"})) {
        return Kind::Null;
    }
    if (text == "true" || text == "false") {
        return text == "true" ? Kind::True : Kind::False;
    }
    constexpr std::size_t longestWord = 5;
    const bool isWord = text.size() <= longestWord &&
                        isOneOf(lowerCased(text), {"true", "false", "yes", "no", "y", "n", "on", "off", "<<", "="});
    const bool startsAsNumber = isDigit(text.front()) || contains("+-._eExo", text.substr(0, 1));
    return isWord || (startsAsNumber && mayBeNumberOrTime(text)) ? Kind::Number : Kind::String;
}

/// Such a comment means something to cloud-init, but only at the very top.
bool isHeader(std::string_view comment) {
    const std::string lower = lowerCased(comment);
    return lower.starts_with("#cloud-") || lower.starts_with("## template") || lower.starts_with("#include") ||
           lower.starts_with("#!");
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
    YamlReader(std::string_view text, std::size_t mostDepth, std::size_t mostBytes, RepeatedKeys repeatedKeys)
        : m_text(text), m_comments(text), m_mostDepth(mostDepth), m_mostBytes(mostBytes), m_repeatedKeys(repeatedKeys) {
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
        std::vector<std::string> keysAbove;
        std::vector<std::string> form;
        Built whole;
        std::map<std::string, std::vector<json::Node>> valuesByKey; ///< only if repeated keys are kept
    };

    /// False for what a JSON document cannot hold.
    bool take(const yaml_event_t& event) {
        switch (event.type) {
        case YAML_DOCUMENT_START_EVENT:
            if (const yaml_version_directive_t* version = event.data.document_start.version_directive) {
                m_open.back().form.push_back(concat("asks for YAML 1.", std::to_string(version->minor)));
            }
            return true;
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

    static bool isContainer(const json::Node& node) { return static_cast<Kind>(node.kind) >= Kind::Array; }

    bool wantsKey() const { return m_open.back().isMapping && !m_open.back().key; }

    bool takeScalar(const yaml_event_t& event) {
        const auto& scalar = event.data.scalar;
        const std::string_view text(reinterpret_cast<const char*>(scalar.value), scalar.length);
        m_comments.passScalar(event.start_mark.index, event.end_mark.index);
        const bool isPlain = scalar.style == YAML_PLAIN_SCALAR_STYLE;
        const Kind kind = isPlain ? kindOfUnquoted(text) : Kind::String;
        if (!wantsKey()) {
            return add({m_builder.scalar(kind, text), text.size() + 1}, textOf(scalar.anchor), textOf(scalar.tag));
        }
        if (scalar.anchor != nullptr) {
            m_anchors.insert_or_assign(std::string(textOf(scalar.anchor)),
                                       Built{m_builder.scalar(kind, text), text.size() + 1});
        }
        takeKey(text, kind, textOf(scalar.tag));
        return true;
    }

    /// A key is text in the document, so whatever else a reader would make of it is noted.
    void takeKey(std::string_view key, Kind kind, std::string_view tag) {
        Open& mapping = m_open.back();
        // Helm, kubectl and Terraform all turn the key 8080 into that text.
        constexpr std::size_t mostDigits = 9;
        const bool isPortOrCount = !key.empty() && key.size() <= mostDigits && std::ranges::all_of(key, isDigit) &&
                                   (key == "0" || !key.starts_with('0'));
        if (!tag.empty()) {
            mapping.form.push_back(concat("the key ", key, " has the tag ", tag));
        }
        if (key == "<<" && kind != Kind::String) {
            // For Helm, a merge overrides the keys above it.
            std::ranges::sort(mapping.keysAbove);
            if (!mapping.keysAbove.empty()) {
                mapping.form.push_back("<< comes after " + join(mapping.keysAbove, ", "));
            }
        } else if (kind != Kind::String && !isPortOrCount) {
            mapping.form.push_back(concat("the key ", key, " has no quotes"));
        } else if (isOneOf(key, {"<<", yamlCommentsKey, yamlFormKey}) || key.starts_with('!') ||
                   key.starts_with("tag:")) {
            mapping.form.push_back(concat("the key ", key, " is plain text"));
        }
        mapping.keysAbove.resize(key == "<<" ? 0 : mapping.keysAbove.size());
        mapping.key = mapping.keysAbove.emplace_back(key);
        mapping.whole.bytes += key.size();
    }

    template <typename Texts>
    void addList(std::string_view key, const Texts& texts, std::vector<json::Node>& members) {
        std::vector<json::Node> nodes;
        nodes.reserve(texts.size());
        for (const std::string_view text : texts) {
            nodes.push_back(m_builder.scalar(Kind::String, text));
        }
        if (!nodes.empty()) {
            members.push_back(m_builder.named(key, m_builder.array(nodes)));
        }
    }

    bool begin(bool isMapping, const yaml_char_t* anchor, const yaml_char_t* tag) {
        const bool isKey = wantsKey();
        m_open.push_back({isMapping, std::string(textOf(anchor)), std::string(textOf(tag))});
        return !isKey;
    }

    bool end() {
        Open done = std::move(m_open.back());
        m_open.pop_back();
        if (done.valuesByKey.size() < done.children.size() && !done.valuesByKey.empty()) {
            done.children.clear();
            for (const auto& [key, values] : done.valuesByKey) {
                done.children.push_back(m_builder.named(key, values.size() == 1 ? values[0] : m_builder.array(values)));
            }
        }
        std::ranges::sort(done.form);
        if (m_open.size() == 1) {
            m_topMembers = done.isMapping && done.tag.empty() ? done.children : std::vector<json::Node>();
            m_topForm = done.form;
            m_isListOfDocuments = !done.isMapping && done.tag.empty() && done.children.size() > 1 &&
                                  std::ranges::all_of(done.children, isContainer);
        }
        addList(yamlFormKey, done.form, done.children);
        const std::optional<json::Node> node =
            done.isMapping ? m_builder.object(done.children) : m_builder.array(done.children);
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
        if (parent.key && m_repeatedKeys == RepeatedKeys::Keep) {
            parent.valuesByKey[*parent.key].push_back(built.node);
        }
        parent.key.reset();
        parent.whole.bytes += built.bytes;
        parent.whole.depth = std::max(parent.whole.depth, built.depth);
        return true;
    }

    void noteMisplacedHeaders(const std::vector<std::string_view>& comments, std::vector<std::string>& form) const {
        const char* lineStart = m_text.data();
        for (const std::string_view comment : comments) {
            if (comment.data() == lineStart) {
                const auto at = static_cast<std::size_t>(lineStart - m_text.data());
                lineStart = m_text.data() + std::min(m_text.find('\n', at), m_text.size() - 1) + 1;
            } else if (isHeader(comment)) {
                form.push_back(concat(comment, " is not at the top"));
            }
        }
    }

    ParsedYaml finish() {
        std::vector<json::Node>& documents = m_open.back().children;
        std::vector<std::string>& form = m_open.back().form;
        const auto isEmpty = [](const json::Node& node) { return static_cast<Kind>(node.kind) == Kind::Null; };
        if (!documents.empty() && isEmpty(documents.front())) {
            form.emplace_back("the first document is empty"); // and Helm reads no other
        }
        std::erase_if(documents, isEmpty);
        if (documents.empty() || !std::ranges::all_of(documents, isContainer)) {
            return {};
        }
        if (documents.size() == 1 && m_isListOfDocuments) {
            form.emplace_back("one list, not several documents");
        }
        const std::vector<std::string_view> comments = m_comments.finish();
        noteMisplacedHeaders(comments, form);
        if (!comments.empty() || !form.empty()) {
            const bool isOneMapping = documents.size() == 1 && !m_topMembers.empty();
            std::vector<json::Node> members = isOneMapping ? m_topMembers : std::vector<json::Node>();
            form.insert(form.end(), m_topForm.begin(), isOneMapping ? m_topForm.end() : m_topForm.begin());
            addList(yamlCommentsKey, comments, members);
            addList(yamlFormKey, form, members);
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

    std::string_view m_text;
    yaml_parser_t m_parser{};
    json::Builder m_builder;
    Comments m_comments;
    std::size_t m_mostDepth;
    std::size_t m_mostBytes;
    RepeatedKeys m_repeatedKeys;
    std::vector<Open> m_open{1}; ///< the first holds the documents
    // Of the last document that is not empty.
    std::vector<json::Node> m_topMembers;
    std::vector<std::string> m_topForm;
    bool m_isListOfDocuments = false; ///< a list that would read just as its elements do when they are documents
    std::map<std::string, Built, std::less<>> m_anchors;
};

} // namespace

bool isPlainYamlString(std::string_view text) {
    return kindOfUnquoted(text) == Kind::String && isAlphanumeric(text.front()) && !text.ends_with(':') &&
           std::ranges::all_of(text, [](char c) { return isAlphanumeric(c) || contains("-_./:@=", {&c, 1}); });
}

ParsedYaml parseYaml(std::string_view text, std::size_t mostDepth, std::size_t mostBytes, RepeatedKeys repeatedKeys) {
    return YamlReader(text, mostDepth, mostBytes, repeatedKeys).read();
}

} // namespace plandiff
