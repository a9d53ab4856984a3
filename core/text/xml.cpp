#include "core/text/xml.h"

#include "core/base/text.h"
#include "core/text/ordered_members.h"

#include <algorithm>
#include <utility>

namespace plandiff {
namespace {

struct NotPlainXml : std::exception {};

class XmlReader {
public:
    explicit XmlReader(std::string_view text) : m_rest(text) {}

    std::unique_ptr<json::Document> read(std::size_t mostDepth) {
        OrderedMembers document(m_builder);
        if (take("<?xml")) {
            document.addMember("(declaration)", text(trimmed(takeUpTo("?>"))));
        }
        takeComments(document);
        require(take("<"));
        readElement(document, mostDepth);
        takeComments(document);
        require(m_rest.empty());
        return m_builder.finish(finish(document));
    }

private:
    static void require(bool holds) {
        if (!holds) {
            throw NotPlainXml();
        }
    }

    static json::Node finish(OrderedMembers& members) {
        const std::optional<json::Node> node = members.finish();
        if (!node) {
            throw NotPlainXml();
        }
        return *node;
    }

    json::Node text(std::string_view content) { return m_builder.scalar(json::Kind::String, content); }

    bool take(std::string_view sign) {
        const bool isThere = m_rest.starts_with(sign);
        m_rest.remove_prefix(isThere ? sign.size() : 0);
        return isThere;
    }

    /// Takes `end` too.
    std::string_view takeUpTo(std::string_view end) {
        const std::size_t at = m_rest.find(end);
        require(at != std::string_view::npos);
        return std::exchange(m_rest, m_rest.substr(at + end.size())).substr(0, at);
    }

    template <typename Belongs>
    std::string_view takeWhile(const Belongs& belongs) {
        const auto size = static_cast<std::size_t>(std::ranges::find_if_not(m_rest, belongs) - m_rest.begin());
        return std::exchange(m_rest, m_rest.substr(size)).substr(0, size);
    }

    std::string_view takeName() {
        const std::string_view name = takeWhile([](char c) { return isWordByte(c) || contains("-_.:", {&c, 1}); });
        require(!name.empty());
        return name;
    }

    void takeComments(OrderedMembers& parent) {
        for (takeWhile(isSpace); take("<!--"); takeWhile(isSpace)) {
            parent.addComment(takeUpTo("-->"));
        }
    }

    /// Returns the value that tells the element from its siblings, if it has one.
    std::string_view readAttributes(OrderedMembers& element) {
        std::map<std::string_view, std::string_view> identities;
        while (!takeWhile(isSpace).empty() && !m_rest.starts_with('>') && !m_rest.starts_with('/')) {
            const std::string_view name = takeName();
            takeWhile(isSpace);
            require(take("=") && name != "xml:space");
            takeWhile(isSpace);
            const std::string_view quote = m_rest.starts_with('\'') ? "'" : "\"";
            require(take(quote));
            const std::string_view value = takeUpTo(quote);
            element.addMember(concat("@", name), text(value));
            if (isOneOf(name, {"name", "key", "id"})) {
                identities[name] = value;
            }
        }
        return identities.empty() ? "" : identities.rbegin()->second;
    }

    /// Up to the next tag or comment, with each CDATA section as it is written.
    std::string_view takeText() {
        const std::string_view from = m_rest;
        for (takeWhile([](char c) { return c != '<'; }); take("<![CDATA[");
             takeWhile([](char c) { return c != '<'; })) {
            takeUpTo("]]>");
        }
        return from.substr(0, from.size() - m_rest.size());
    }

    /// Returns its text, which is empty if it has children or comments.
    std::string_view readContent(OrderedMembers& element, std::size_t depthLeft) {
        std::string_view between = takeText();
        if (take("</")) {
            return between;
        }
        for (;; between = takeText()) {
            require(between.empty() || (trimmed(between).empty() && contains(between, "\n")));
            if (take("</")) {
                break;
            }
            if (take("<!--")) {
                element.addComment(takeUpTo("-->"));
            } else {
                require(take("<"));
                readElement(element, depthLeft - 1);
            }
        }
        require(element.hasChildren()); // or else the spaces around its comments were its text
        return {};
    }

    /// After its `<`.
    void readElement(OrderedMembers& parent, std::size_t depthLeft) {
        const std::string_view name = takeName();
        require(depthLeft > 0 && !isOneOf(lowerCased(name), {"html", "div", "p", "span", "pre", "svg", "speak"}));
        OrderedMembers element(m_builder);
        const std::string_view identity = readAttributes(element);
        std::string_view content;
        if (!take("/>")) {
            require(take(">"));
            content = readContent(element, depthLeft);
            require(takeName() == name && trimmed(takeUpTo(">")).empty());
        }
        const bool isOnlyText = element.isEmpty();
        if (!content.empty()) {
            element.addMember("(text)", text(content));
        }
        // A longer one would crowd out the rest of a path.
        constexpr std::size_t longestIdentity = 80;
        const bool isNamed = !identity.empty() && identity.size() <= longestIdentity;
        parent.addChild(isNamed ? concat(name, " ", identity) : std::string(name),
                        isOnlyText ? text(content) : finish(element));
    }

    std::string_view m_rest;
    json::Builder m_builder;
};

} // namespace

std::unique_ptr<json::Document> parseXml(std::string_view text, std::size_t mostDepth) try {
    return XmlReader(text).read(mostDepth / 2); // a list of children is a level too
} catch (const NotPlainXml&) {
    return nullptr;
}

} // namespace plandiff
