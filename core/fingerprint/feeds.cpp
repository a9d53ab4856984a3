#include "core/fingerprint/feeds.h"

#include "core/base/text.h"
#include "core/fingerprint/edits.h"

#include <algorithm>
#include <optional>
#include <set>

namespace plandiff {
namespace {

template <typename Visit>
void forEachReferenceIn(json::Value code, const Visit& visit) {
    for (const json::Value child : code) {
        if (child.isString() && code.isArray() && code.key() == "references") {
            visit(namesIn(child.text()));
        } else if (child.key() != "constant_value") {
            forEachReferenceIn(child, visit);
        }
    }
}

class FeedFinder {
public:
    FeedFinder(const Plan& plan, const Declarations& declarations) : m_plan(plan) {
        std::set<std::pair<const DeclaredModule*, std::uint32_t>> started;
        for (const ResourceChange* entry : plannedChanges(plan)) {
            const DeclaredBlock block = declarations.blockOf(entry->raw);
            const bool hidesValues = entry->change.raw()["after_unknown"].holdsTrue() || block.hasProvisioners();
            if (block.raw.exists() && hidesValues && started.emplace(block.module, block.raw.id()).second) {
                m_open.emplace_back(block.module, block.raw);
            }
        }
        for (const Change& output : plannedOutputs(plan)) {
            if (output.raw()["after_unknown"].holdsTrue()) {
                addOutput(declarations.root(), output.raw().key());
            }
        }
    }

    Feeds run() {
        while (!m_open.empty()) {
            const DeclaredModule& module = *m_open.back().first;
            const json::Value code = m_open.back().second;
            m_open.pop_back();
            forEachReferenceIn(code, [&](const Names& reference) { follow(module, reference); });
        }
        return std::move(m_feeds);
    }

private:
    using Names = std::vector<std::string_view>;

    void follow(const DeclaredModule& module, const Names& names) {
        if (names.size() < 2) {
            return;
        }
        if (names[0] == "var" && module.parent != nullptr) {
            addArgument(module, names[1]);
        } else if (names[0] == "local" && module.parent != nullptr && isFirstUse(module.path + "local")) {
            // Locals are not in the plan, so any variable may be behind one.
            for (const json::Value variable : module.raw["variables"]) {
                addArgument(module, variable.key());
            }
        } else if (names[0] == "module") {
            addOutputs(module, names[1]);
        } else if (names[0] == "data" && names.size() > 2) {
            const std::string source = concat(module.path, "data.", names[1], ".", names[2]);
            if (const auto block = module.blocks.find({"data", names[1], names[2]}); block != module.blocks.end()) {
                add(source, block->second, module);
            }
            if (names.size() > 3) {
                addStored(source, names[3]);
            }
        } else if (names.size() > 2) {
            addStored(concat(module.path, names[0], ".", names[1]), names[2]);
        }
    }

    bool isFirstUse(std::string name) { return m_used.insert(std::move(name)).second; }

    /// The references of `code` are those of the module `writtenIn`. Returns whether the item is new.
    bool add(const std::string& key, json::Value code, const DeclaredModule& writtenIn) {
        if (!code.isSet() || m_feeds.contains(key)) {
            return false;
        }
        m_feeds.emplace(key, canonicalOrNull(code));
        m_open.emplace_back(&writtenIn, code);
        return true;
    }

    void addArgument(const DeclaredModule& module, std::string_view name) {
        const std::string key = concat(module.path, "var.", name);
        const json::Value argument = module.call["expressions"][name];
        if (add(key, argument, *module.parent)) {
            forEachReferenceIn(argument, [&](const Names& names) {
                if (names.size() > 1 && names[0] == "each") {
                    add(module.path + "each", module.call["for_each_expression"], *module.parent);
                }
            });
        } else if (!m_feeds.contains(key)) {
            m_feeds[key] =
                concat(R"({"constant_value":)", canonicalOrNull(module.raw["variables"][name]["default"]), "}");
        }
    }

    void addOutput(const DeclaredModule& module, std::string_view name) {
        add(concat(module.path, "output.", name), module.raw["outputs"][name]["expression"], module);
    }

    void addOutputs(const DeclaredModule& caller, std::string_view name) {
        const auto called = caller.children.find(name);
        if (called != caller.children.end() && isFirstUse(called->second->path + "output")) {
            for (const json::Value output : called->second->raw["outputs"]) {
                addOutput(*called->second, output.key());
            }
        }
    }

    /// `resource` has no instance keys.
    void addStored(const std::string& resource, std::string_view attribute) {
        if (!isFirstUse(concat(resource, ".", attribute))) {
            return;
        }
        for (auto [instance, end] = untouched().equal_range(resource); instance != end; ++instance) {
            m_feeds.emplace(concat(instance->second["address"].text(), ".", attribute),
                            canonicalOrNull(instance->second["values"][attribute]));
        }
    }

    /// By the address without instance keys.
    const std::multimap<std::string, json::Value>& untouched() {
        if (!m_untouched) {
            auto& instances = m_untouched.emplace();
            for (const StateResource& instance : untouchedInstances(m_plan)) {
                const Names names = namesIn(instance.address());
                instances.emplace(join({names.begin(), names.end()}, "."), instance.raw);
            }
        }
        return *m_untouched;
    }

    const Plan& m_plan;
    std::optional<std::multimap<std::string, json::Value>> m_untouched;
    std::vector<std::pair<const DeclaredModule*, json::Value>> m_open; ///< whose references are still to follow
    std::set<std::string> m_used;
    Feeds m_feeds;
};

} // namespace

std::vector<StateResource> untouchedInstances(const Plan& plan) {
    std::set<std::string_view> changed;
    for (const ResourceChange* entry : plannedChanges(plan)) {
        changed.insert(entry->address);
    }
    std::vector<StateResource> instances;
    forEachStateResource(plan.priorValues()["root_module"], [&](json::Value raw) {
        if (const StateResource instance{raw}; !raw["deposed_key"].isSet() && !changed.contains(instance.address())) {
            instances.push_back(instance);
        }
    });
    return instances;
}

Feeds feedsOf(const Plan& plan, const Declarations& declarations) {
    return FeedFinder(plan, declarations).run();
}

} // namespace plandiff
