#include "core/secrets/public_text.h"

#include "core/base/text.h"
#include "core/secrets/secrecy.h"

#include <algorithm>

namespace plandiff {
namespace {

bool isPlainWord(std::string_view text) {
    constexpr std::size_t longest = 24; // "pre-production-europe" fits
    return text.size() <= longest && std::ranges::all_of(text, [](char c) { return isLower(c) || c == '-'; });
}

bool isOpen(const Secrecy& secrecy) {
    return !secrecy.isMarked() && !secrecy.naming().mayHide();
}

json::Value openVariable(const Plan& plan, const MarkIndex& marks, std::string_view name) {
    const Secrecy secrecy({Scope::Kind::Variable, std::string(name)}, marks.find(Scope::Kind::Variable, name));
    return isOpen(secrecy) ? plan.variable(name) : json::Value();
}

void addFromResource(std::string_view address, json::Value values, const MarkIndex& marks, const PublicText& words,
                     PublicText& found) {
    const Marks* own = marks.find(Scope::Kind::Resource, address);
    const Secrecy secrecy({Scope::Kind::Resource}, own);
    for (const std::string_view key :
         {"region", "location", "zone", "availability_zone", "account_id", "arn", "self_link"}) {
        if (const std::string_view text = values[key].text();
            !text.empty() && (own == nullptr || isOpen(secrecy.member(key)))) {
            found.insert({text, text.substr(text.find_last_of(":/") + 1)});
        }
    }
    for (const std::string_view key : {"tags", "tags_all", "labels"}) {
        for (const json::Value tag : words.empty() ? json::Value() : values[key]) {
            if (words.contains(tag.text()) && isOpen(secrecy.member(key).member(tag.key()))) {
                found.insert(tag.text());
            }
        }
    }
}

void addFromProviders(const Plan& plan, const MarkIndex& marks, PublicText& found) {
    for (const ProviderConfig& provider : plan.configuration().providerConfigs()) {
        for (const json::Value argument : provider.expressions()) {
            const std::string_view variable = provider.isInRootModule() ? soleVariable(argument) : "";
            if (isHarmlessProviderArgument(argument.key())) {
                found.insert((variable.empty() ? constantOf(argument) : openVariable(plan, marks, variable)).text());
            }
        }
    }
}

} // namespace

PublicText publicTextIn(const std::vector<const Plan*>& plans, const std::vector<ResourceCopy>& copies,
                        const MarkIndex& marks) {
    PublicText found;
    PublicText words;
    for (const Plan* plan : plans) {
        addFromProviders(*plan, marks, found);
        for (const std::string_view name : plan->variableNames()) {
            if (const std::string_view text = openVariable(*plan, marks, name).text(); isPlainWord(text)) {
                words.insert(text);
            }
        }
    }
    for (const ResourceCopy& copy : copies) {
        if (copy.reliable || StateResource{copy.entry}.isData()) {
            addFromResource(copy.address, copy.values, marks, words, found);
        }
    }
    return found;
}

} // namespace plandiff
