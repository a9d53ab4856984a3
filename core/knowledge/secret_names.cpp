#include "core/knowledge/secret_names.h"

#include "core/base/pattern.h"
#include "secret_names_text.h"

#include <algorithm>

namespace plandiff {

SecretNames::SecretNames(const std::vector<TableRow>& rows) {
    const std::array<std::pair<std::string_view, Patterns*>, 9> lists{{{"harmless", &m_harmless},
                                                                       {"setting", &m_settings},
                                                                       {"credential", &m_credentials},
                                                                       {"suspect", &m_suspects},
                                                                       {"forwards", &m_forwarding},
                                                                       {"refers", &m_referring},
                                                                       {"id", &m_ids},
                                                                       {"address", &m_addresses},
                                                                       {"plain", &m_plainKeys}}};
    for (const TableRow& row : rows) {
        for (const auto& [verb, patterns] : lists) {
            if (row.verb == verb) {
                patterns->insert(patterns->end(), row.subjects.begin(), row.subjects.end());
            }
        }
        for (const std::string_view key : row.subjects) {
            if (row.verb == "pair" || row.verb == "flagged") {
                (row.verb == "pair" ? m_pairs : m_flagged)
                    .emplace_back(key, Patterns(row.clause("by").begin(), row.clause("by").end()));
            } else if (row.verb == "flat") {
                m_flatPairs.push_back({key, row.clause("by").front()});
            } else if (row.verb == "contents") {
                const std::vector<std::string_view> test = split(row.clause("if").front(), '=');
                m_contents.push_back({key, test.front(), test.back()});
            }
        }
    }
}

bool SecretNames::mayHoldSecretContents(std::string_view key) const {
    return std::ranges::count(m_contents, key, &Contents::key) > 0;
}

bool SecretNames::holdsSecretContents(std::string_view key, json::Value object) const {
    return std::ranges::any_of(m_contents, [&](const Contents& contents) {
        return key == contents.key && object[contents.sibling].text() == contents.siblingValue;
    });
}

std::span<const std::string_view> SecretNames::siblingsOf(const Siblings& all, std::string_view key) {
    const auto found = std::ranges::find(all, key, &Siblings::value_type::first);
    return found != all.end() ? std::span(found->second) : std::span<const std::string_view>();
}

bool SecretNames::fitsAny(const Patterns& patterns, std::string_view text) {
    return !text.empty() && std::ranges::any_of(patterns, [&](std::string_view pattern) {
        return (pattern.front() == text.front() || pattern.front() == '*') && matchesPattern(pattern, text);
    });
}

std::vector<TableRow> secretNameRows() {
    return TableSection{.text = secretNamesText}.rows();
}

const SecretNames& secretNames() {
    // Never freed, since a background job may still be reading at exit.
    static const SecretNames& names = *new SecretNames(secretNameRows());
    return names;
}

} // namespace plandiff
