// A plan's `configuration`, as the schemes of edits look things up in it. Stored fingerprints depend on what is found,
// so it reads the JSON itself, and none of the typed views that reports are free to improve.
#pragma once

#include "core/json/document.h"

#include <array>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace plandiff {

/// The dotted names of an address or a reference: `module.a["x.y"].b[0].c` has module, a, b and c.
std::vector<std::string_view> namesIn(std::string_view address);

struct DeclaredModule {
    using BlockName = std::array<std::string_view, 3>; ///< mode, type and name

    std::string path; ///< as in `module.a.module.b.`, and empty for the root
    json::Value raw;
    json::Value call;
    const DeclaredModule* parent = nullptr;
    std::map<std::string_view, const DeclaredModule*> children;
    std::map<BlockName, json::Value> blocks;
};

struct DeclaredBlock {
    const DeclaredModule* module = nullptr;
    json::Value raw; ///< absent if there is none

    bool hasProvisioners() const { return raw["provisioners"].size() > 0; }
};

class Declarations {
public:
    /// The entries of a saved plan that is read directly have an address, but no `name` or `module_address`.
    enum class Lookup : std::uint8_t { ByMembers, ByAddress };

    /// Borrows `configuration`.
    explicit Declarations(json::Value configuration, Lookup lookup = Lookup::ByMembers);
    Declarations(const Declarations&) = delete;
    Declarations& operator=(const Declarations&) = delete;

    const DeclaredModule& root() const { return m_modules.front(); }
    /// Of an entry of `resource_changes`.
    DeclaredBlock blockOf(json::Value entry) const;
    /// The arguments of its provider.
    json::Value providerOf(const DeclaredBlock& block) const;

private:
    json::Value m_providers;
    Lookup m_lookup;
    std::deque<DeclaredModule> m_modules;
};

} // namespace plandiff
