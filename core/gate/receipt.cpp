#include "core/gate/receipt.h"

#include "core/base/text.h"
#include "core/fingerprint/digest.h"
#include "core/json/canonical.h"
#include "core/json/parser.h"
#include "core/json/writer.h"

#include <algorithm>
#include <charconv>
#include <iterator>

#include <fmt/format.h>

namespace plandiff {
namespace {

constexpr std::size_t latestVersion = 4;
constexpr std::string_view folderVersion = "3";
constexpr std::array savedMembers{
    std::pair{"workspace", &SavedDigests::workspace}, std::pair{"lineage", &SavedDigests::lineage},
    std::pair{"backend", &SavedDigests::backend},     std::pair{"versions", &SavedDigests::versions},
    std::pair{"code", &SavedDigests::code},           std::pair{"files", &SavedDigests::files},
    std::pair{"reads", &SavedDigests::reads}};

/// The earliest that will do. A release skips members that it does not know, and refuses a later version: 1.0 reads
/// only version 1, and 1.1 up to 3.
std::size_t versionOf(const Receipt& receipt) {
    if (receipt.fingerprint.scheme == Scheme::Edits2) {
        return 4;
    }
    return receipt.rules.empty() && receipt.fingerprint.scheme != Scheme::Edits1 ? 1 : 2;
}

void writeRules(json::Writer& out, const Receipt& receipt) {
    out.key("rules").beginObject().key("digest").string(receipt.rules).key("bindings").beginArray();
    for (const Binding& binding : receipt.bindings) {
        out.beginObject(json::Writer::Layout::OneLine)
            .key("until")
            .string(binding.until)
            .key("fingerprint")
            .string(binding.fingerprint.text())
            .end();
    }
    out.end().end();
}

void writeDigests(json::Writer& out, std::string_view key, const PartDigests& digests) {
    out.key(key).beginObject();
    for (const auto& [name, digest] : digests) {
        out.key(name).string(digest);
    }
    out.end();
}

std::string receiptText(const Receipt& receipt, const std::string& mac) {
    json::Writer out;
    out.beginObject().key("receipt_version").number(versionOf(receipt));
    out.key("fingerprint").string(receipt.fingerprint.text()).key("source").string(receipt.source);
    out.key("allow");
    receipt.allowed ? out.strings({receipt.allowed->begin(), receipt.allowed->end()}, json::Writer::Layout::OneLine)
                    : out.null();
    out.key("actions").beginObject(json::Writer::Layout::OneLine);
    for (const Action action : allActions) {
        out.key(nameOf(action)).number(receipt.counts[action]);
    }
    out.end();
    if (!receipt.rules.empty()) {
        writeRules(out, receipt);
    }
    for (const auto& [key, digest] : savedMembers) {
        if (!(receipt.saved.*digest).empty()) {
            out.key(key).string(receipt.saved.*digest);
        }
    }
    if (!receipt.saved.results.empty()) {
        writeDigests(out, "results", receipt.saved.results);
    }
    for (const auto& [key, edits] : {std::pair{"edits", receipt.edits1}, {"edits2", receipt.edits2}}) {
        if (edits) {
            out.key(key).string(edits->text());
        }
    }
    if (receipt.fingerprint.keyed) {
        writeDigests(out, "sections", receipt.sections);
        writeDigests(out, "resources", receipt.resources);
    }
    if (receipt.inputs) {
        writeDigests(out, "inputs", *receipt.inputs);
    }
    if (!receipt.feeds.empty()) {
        writeDigests(out, "feeds", receipt.feeds);
    }
    if (!mac.empty()) {
        out.key("hmac").string(mac);
    }
    return out.end().finish();
}

/// Over the canonical bytes of everything but `hmac`, so that reformatting a receipt does not break it.
std::string macOf(json::Document& document, std::string_view key) {
    std::vector<json::Value> members;
    std::ranges::copy_if(document.root(), std::back_inserter(members),
                         [](json::Value member) { return member.key() != "hmac"; });
    // No plan's canonical bytes start like this, so no fingerprint can stand in for it.
    return hmacSha256(key, "plandiff receipt\n", document.derive(document.root(), members));
}

Input readDocument(const Source& source) try { return readJsonInput(source); } catch (const Error& error) {
    if (error.kind() == ErrorKind::Limit) {
        throw;
    }
    throw Error(ErrorKind::Malformed, source.name, "is not a receipt: it is empty, cut short or not JSON",
                "Make one with `plandiff-cli approve`.");
}

class ReceiptParser {
public:
    ReceiptParser(const std::string& name, json::Value root) : m_name(name), m_root(root) {}

    Receipt parse() const {
        if (!m_root["receipt_version"].exists()) {
            throw Error(ErrorKind::Malformed, m_name, "is not a receipt", "Make one with `plandiff-cli approve`.");
        }
        if (m_root["receipt_version"].text() == folderVersion) {
            throw Error(ErrorKind::Usage, m_name, "is a receipt for a folder of plans", "Verify the whole folder.");
        }
        const std::size_t version = number(m_root["receipt_version"], "receipt_version");
        if (version == 0 || version > latestVersion) {
            throw Error(ErrorKind::Malformed, m_name, "is a receipt of a version that this plandiff does not know",
                        "Use a newer plandiff.");
        }
        require(m_root["source"].isString() && !m_root["source"].text().empty(), "source");
        Receipt receipt{.fingerprint = fingerprint(m_root, "fingerprint"),
                        .source = std::string(m_root["source"].text()),
                        .allowed = allowed()};
        for (const Action action : allActions) {
            receipt.counts[action] = number(m_root["actions"][nameOf(action)], "actions");
        }
        if (receipt.fingerprint.keyed) {
            require(m_root["hmac"].isString(), "hmac");
            receipt.sections = digests("sections");
            receipt.resources = digests("resources");
            receipt.inputs = m_root["inputs"].exists() ? std::optional(digests("inputs")) : std::nullopt;
            receipt.feeds = m_root["feeds"].exists() ? digests("feeds") : PartDigests();
        }
        for (const auto& [key, digest] : savedMembers) {
            receipt.saved.*digest = m_root[key].text();
        }
        receipt.saved.results = m_root["results"].exists() ? digests("results") : PartDigests();
        receipt.edits1 = m_root["edits"].exists() ? std::optional(fingerprint(m_root, "edits")) : std::nullopt;
        receipt.edits2 = m_root["edits2"].exists() ? std::optional(fingerprint(m_root, "edits2")) : std::nullopt;
        if (const json::Value rules = m_root["rules"]; rules.exists()) {
            receipt.rules = rules["digest"].text();
            for (const json::Value binding : rules["bindings"]) {
                receipt.bindings.push_back({std::string(binding["until"].text()), fingerprint(binding, "fingerprint")});
            }
            require(!receipt.rules.empty() && !receipt.bindings.empty() && receipt.bindings.back().until.empty(),
                    "rules");
        }
        require(version == versionOf(receipt), "receipt_version");
        return receipt;
    }

private:
    Error damaged(std::string_view member) const {
        return {ErrorKind::Malformed, m_name, fmt::format("is a damaged receipt: `{}` is missing or wrong", member),
                "Approve the plan again."};
    }

    void require(bool holds, std::string_view member) const {
        if (!holds) {
            throw damaged(member);
        }
    }

    std::size_t number(json::Value value, std::string_view member) const {
        const std::string_view text = value.text();
        std::size_t result = 0;
        const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), result);
        require(!value.isString() && fault == std::errc() && end == text.data() + text.size(), member);
        return result;
    }

    Fingerprint fingerprint(json::Value holder, std::string_view member) const try {
        return parseFingerprint(holder[member].text());
    } catch (const Error&) {
        throw damaged(member);
    }

    AllowedActions allowed() const try {
        const json::Value words = m_root["allow"];
        require(words.isNull() || words.isArray(), "allow");
        std::vector<std::string> texts;
        for (const json::Value word : words) {
            texts.emplace_back(word.text());
        }
        return words.isNull() ? AllowedActions() : parseAllowedActions(texts);
    } catch (const Error&) {
        throw damaged("allow");
    }

    PartDigests digests(std::string_view member) const {
        require(m_root[member].isObject(), member);
        PartDigests result;
        for (const json::Value digest : m_root[member]) {
            result.emplace(digest.key(), digest.text());
        }
        return result;
    }

    const std::string& m_name;
    json::Value m_root;
};

} // namespace

std::string writeReceipt(const Receipt& receipt, const std::optional<std::string>& key) {
    const std::string text = receiptText(receipt, "");
    return key ? receiptText(receipt, macOf(*json::parse(std::make_shared<Bytes>(text)), *key)) : text;
}

std::string writeFolderReceipt(const UnitReceipts& units, const std::optional<std::string>& key) {
    const auto textWith = [&](const std::string& mac) {
        json::Writer out;
        out.beginObject().key("receipt_version").raw(folderVersion).key("units").beginObject();
        for (const auto& [name, receipt] : units) {
            out.key(name).raw(json::canonical(json::parseEmbedded(receipt)->root()));
        }
        out.end();
        return (mac.empty() ? out : out.key("hmac").string(mac)).end().finish();
    };
    return textWith(key ? macOf(*json::parseEmbedded(textWith("")), *key) : "");
}

std::optional<UnitReceipts> readFolderReceipt(const Source& source, const std::optional<std::string>& key) {
    const Input input = readDocument(source);
    const json::Value root = input.document->root();
    if (root["receipt_version"].text() != folderVersion) {
        readReceipt(source, key);
        throw Error(ErrorKind::Usage, source.name, "is a receipt for one plan, not for a folder",
                    "Verify that plan, or approve the folder.");
    }
    if (!root["units"].isObject() || root["units"].size() == 0) {
        throw Error(ErrorKind::Malformed, source.name, "is a damaged receipt: `units` is missing or wrong",
                    "Approve the folder again.");
    }
    if (root["hmac"].exists() && !key) {
        throw Error(ErrorKind::Usage, source.name, "is a keyed receipt", "Give its key with --key-file.");
    }
    UnitReceipts units;
    for (const json::Value unit : root["units"]) {
        units.emplace(unit.key(), json::canonical(unit));
    }
    const std::string stored(root["hmac"].text());
    return !key || sameDigest(macOf(*input.document, *key), stored) ? std::optional(std::move(units)) : std::nullopt;
}

StoredReceipt readReceipt(const Source& source, const std::optional<std::string>& key) {
    const Input input = readDocument(source);
    StoredReceipt stored{ReceiptParser(source.name, input.document->root()).parse()};
    if (key && stored.receipt.fingerprint.keyed) {
        const std::string mac = macOf(*input.document, *key);
        stored.authentic = sameDigest(mac, input.document->root()["hmac"].text());
    }
    return stored;
}

} // namespace plandiff
