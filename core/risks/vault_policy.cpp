// Vault's policies. Of the rules that fit a path only the most specific counts, so taking a rule away can widen access.
#include "core/base/text.h"
#include "core/hcl/lexer.h"
#include "core/json/canonical.h"
#include "core/json/parser.h"
#include "core/risks/finders.h"

#include <algorithm>
#include <map>

namespace plandiff {
namespace {

using CapabilitiesByPath = std::map<std::string, std::vector<std::string>>;

/// Of `path "secret/*" { capabilities = ["read"] }`, or of the same in JSON.
CapabilitiesByPath capabilitiesIn(std::string_view policy) {
    CapabilitiesByPath rules;
    const std::shared_ptr<const json::Document> document = json::parseEmbedded(policy);
    if (document) {
        const json::Value paths = document->root()["path"];
        for (const json::Value group : paths.isArray() ? std::vector(paths.begin(), paths.end()) : std::vector{paths}) {
            for (const json::Value rule : group) {
                std::vector<std::string>& own = rules[std::string(rule.key())];
                for (const json::Value capability : (rule.isArray() ? rule.at(0) : rule)["capabilities"]) {
                    own.emplace_back(capability.text());
                }
            }
        }
        return rules;
    }
    std::string_view lastName;
    std::vector<std::string>* current = nullptr;
    for (const HclToken& token : lexHcl(policy)) {
        if (token.kind == HclToken::Kind::Name) {
            lastName = token.text;
        } else if (token.kind == HclToken::Kind::Text && lastName == "path") {
            current = &rules[std::string(token.text)];
        } else if (token.kind == HclToken::Kind::Text && lastName == "capabilities" && current != nullptr) {
            current->emplace_back(token.text);
        }
    }
    return rules;
}

/// A `+` is one segment, and a `*` at the end is any rest. `path` may be a pattern too.
bool vaultPatternCovers(std::string_view pattern, std::string_view path) {
    for (; !pattern.empty() && pattern != "*"; pattern.remove_prefix(1)) {
        const std::string_view segment = path.substr(0, path.find('/'));
        if (pattern.front() == '+' ? segment.ends_with('*') : !path.starts_with(pattern.front())) {
            return false;
        }
        path.remove_prefix(pattern.front() == '+' ? segment.size() : 1);
    }
    return pattern == "*" || path.empty();
}

class VaultPolicy {
public:
    /// The rules are made into a document of `[path, [capability…]]`, since a risk holds plan values.
    VaultPolicy(ResourceReader& reader, const PlanValue& text) {
        std::vector<std::string> rules;
        const auto quoted = [](std::string_view own) { return concat("\"", json::escapeCanonically(own), "\""); };
        for (auto& [path, capabilities] : capabilitiesIn(text.value().text())) {
            std::ranges::transform(capabilities, capabilities.begin(), quoted);
            rules.push_back(concat("[", quoted(path), ",[", join(capabilities, ","), "]]"));
        }
        const std::shared_ptr<const json::Document> document = json::parseEmbedded(concat("[", join(rules, ","), "]"));
        reader.keep(document);
        for (const PlanValue& rule :
             PlanValue(document ? document->root() : json::Value(), {}, text.sensitiveMask()).elements()) {
            const std::string_view path = rule.value().at(0).text();
            m_rules.emplace(path, rule);
            if (const std::size_t wildcard = path.find_first_of("+*"); wildcard != std::string_view::npos) {
                m_patterns.emplace(path.substr(0, wildcard), path);
            }
        }
    }

    const std::map<std::string_view, PlanValue>& rules() const { return m_rules; }

    /// Those of the rule that counts there: an exact one, or else the one whose first wildcard comes last.
    std::vector<PlanValue> capabilitiesAt(std::string_view path) const {
        constexpr std::size_t longestStem = 1024; // Vault's storage takes no longer path
        std::optional<std::string_view> best = m_rules.contains(path) ? std::optional(path) : std::nullopt;
        const auto rank = [](std::string_view own) {
            return std::tuple(!own.ends_with('*'), -std::ranges::count(own, '+'), own.size());
        };
        for (std::size_t size = std::min(path.size(), longestStem) + 1; !best && size-- > 0;) {
            for (auto [at, end] = m_patterns.equal_range(path.substr(0, size)); at != end; ++at) {
                if (vaultPatternCovers(at->second, path) && (!best || rank(at->second) > rank(*best))) {
                    best = at->second;
                }
            }
        }
        return best ? m_rules.at(*best).element(1).elements() : std::vector<PlanValue>();
    }

private:
    std::map<std::string_view, PlanValue> m_rules;
    std::multimap<std::string_view, std::string_view> m_patterns; ///< by what precedes the first wildcard
};

bool hasCapability(const std::vector<PlanValue>& capabilities, std::string_view wanted) {
    return std::ranges::any_of(capabilities, [&](const PlanValue& own) { return own.value().text() == wanted; });
}

void compareVaultPolicies(RiskSubject& subject, const ReadPlace& place) {
    const VaultPolicy before(subject.reader, place.values.before);
    const VaultPolicy after(subject.reader, place.values.after);
    // Denials that go with the grants that they cut down open nothing.
    if (subject.action() == Action::Delete && std::ranges::any_of(before.rules(), [](const auto& rule) {
            return !hasCapability(rule.second.element(1).elements(), "deny");
        })) {
        return;
    }
    std::map<std::string_view, PlanValue> rules = after.rules();
    rules.insert(before.rules().begin(), before.rules().end());
    for (const auto& [path, rule] : rules) {
        const std::vector<PlanValue> had = before.capabilitiesAt(path);
        const std::vector<PlanValue> has = after.capabilitiesAt(path);
        Risk risk{.kind = RiskKind::Access,
                  .event = Risk::Event::Grants,
                  .path = place.path,
                  .on = {.values = {{place.path, rule.element(0)}}}};
        for (const PlanValue& capability : has) {
            if (hasCapability(had, "deny") || !hasCapability(had, capability.value().text())) {
                risk.what.values.push_back({place.path, capability});
            }
        }
        risk.isBroad = path == "*" || hasCapability(has, "sudo");
        if (risk.what.values.empty()) {
            risk.event = Risk::Event::DropsDenial;
            risk.what.isEverything = true;
        }
        if (!hasCapability(has, "deny") && (hasCapability(had, "deny") || !risk.what.values.empty())) {
            subject.risks.push_back(std::move(risk));
        }
    }
}

} // namespace

void findWiderVaultPolicy(RiskSubject& subject, const GrantRow& row) {
    for (const ReadPlace& place : subject.reader.subjectsOf(row, subject.reader.root())) {
        if (place.values.after.isUnknown()) {
            subject.risks.push_back(
                {.kind = RiskKind::Access, .event = Risk::Event::Grants, .path = place.path, .isUndecided = true});
        } else {
            compareVaultPolicies(subject, place);
        }
    }
}

} // namespace plandiff
