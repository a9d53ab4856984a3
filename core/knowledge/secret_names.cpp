#include "core/knowledge/secret_names.h"

#include "core/base/pattern.h"
#include "secret_names_text.h"

#include <algorithm>

namespace plandiff {

SecretNames::SecretNames(const std::vector<TableRow>& rows) {
    const std::array<std::pair<std::string_view, Patterns*>, 6> lists{{{"harmless", &m_harmless},
                                                                       {"setting", &m_settings},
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
        for (const std::string_view key : row.verb == "pair" ? row.subjects : Patterns()) {
            m_pairs.emplace_back(key, Patterns(row.clause("by").begin(), row.clause("by").end()));
        }
    }
}

std::span<const std::string_view> SecretNames::namingKeysOf(std::string_view key) const {
    const auto found = std::ranges::find(m_pairs, key, &std::pair<std::string_view, Patterns>::first);
    return found != m_pairs.end() ? std::span(found->second) : std::span<const std::string_view>();
}

bool SecretNames::fitsAny(const Patterns& patterns, std::string_view text) {
    return !text.empty() && std::ranges::any_of(patterns, [&](std::string_view pattern) {
        return (pattern.front() == text.front() || pattern.front() == '*') && matchesPattern(pattern, text);
    });
}

const SecretNames& secretNames() {
    // Never freed, since a background job may still be reading at exit.
    static const SecretNames& names = *new SecretNames(TableSection{.text = secretNamesText}.rows());
    return names;
}

} // namespace plandiff
