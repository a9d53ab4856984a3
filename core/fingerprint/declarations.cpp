#include "core/fingerprint/declarations.h"

#include "core/base/text.h"

namespace plandiff {
namespace {

/// The position after the bracket that closes the one at `open`. A quoted key can hold dots and brackets.
std::size_t endOfKey(std::string_view text, std::size_t open) {
    bool isQuoted = false;
    for (std::size_t at = open; at < text.size(); ++at) {
        if (isQuoted && text[at] == '\\') {
            ++at;
        } else if (text[at] == '"') {
            isQuoted = !isQuoted;
        } else if (text[at] == ']' && !isQuoted) {
            return at + 1;
        }
    }
    return text.size();
}

DeclaredModule::BlockName blockNameOf(json::Value entryOrBlock) {
    return {entryOrBlock["mode"].text(), entryOrBlock["type"].text(), entryOrBlock["name"].text()};
}

} // namespace

std::vector<std::string_view> namesIn(std::string_view address) {
    std::vector<std::string_view> names;
    for (std::size_t at = 0; at < address.size(); ++at) {
        const std::size_t start = at;
        at = std::min(address.find_first_of(".[", at), address.size());
        names.push_back(address.substr(start, at - start));
        while (at < address.size() && address[at] == '[') {
            at = endOfKey(address, at);
        }
    }
    return names;
}

Declarations::Declarations(json::Value configuration, Lookup lookup)
    : m_providers(configuration["provider_config"]), m_lookup(lookup),
      m_modules{{.raw = configuration["root_module"]}} {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t next = 0; next < m_modules.size(); ++next) {
        DeclaredModule& module = m_modules[next];
        for (const json::Value block : module.raw["resources"]) {
            module.blocks.emplace(blockNameOf(block), block);
        }
        for (const json::Value call : module.raw["module_calls"]) {
            m_modules.push_back({concat(module.path, "module.", call.key(), "."), call["module"], call, &module});
            module.children.emplace(call.key(), &m_modules.back());
        }
    }
}

DeclaredBlock Declarations::blockOf(json::Value entry) const {
    DeclaredModule::BlockName name = blockNameOf(entry);
    std::vector<std::string_view> names =
        namesIn(entry[m_lookup == Lookup::ByAddress ? "address" : "module_address"].text());
    if (m_lookup == Lookup::ByAddress && !names.empty()) {
        name.back() = names.back();
        names.resize(names.size() - std::min<std::size_t>(names.size(), name.front() == "managed" ? 2 : 3));
    }
    const DeclaredModule* module = &root();
    for (std::size_t i = 1; i < names.size(); i += 2) {
        const auto child = module->children.find(names[i]);
        if (child == module->children.end()) {
            return {};
        }
        module = child->second;
    }
    const auto block = module->blocks.find(name);
    return block == module->blocks.end() ? DeclaredBlock() : DeclaredBlock{module, block->second};
}

json::Value Declarations::providerOf(const DeclaredBlock& block) const {
    return block.raw.exists() ? m_providers[block.raw["provider_config_key"].text()]["expressions"] : json::Value();
}

} // namespace plandiff
