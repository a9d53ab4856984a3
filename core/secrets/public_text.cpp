#include "core/secrets/public_text.h"

#include "core/knowledge/knowledge.h"
#include "core/knowledge/secret_names.h"
#include "core/secrets/credential_search.h"
#include "core/secrets/public_forms.h"
#include "core/secrets/trail.h"

#include <algorithm>
#include <bitset>

namespace plandiff {
namespace {

bool isPlainWord(std::string_view text) {
    constexpr std::size_t longest = 24; // "pre-production-europe" fits
    return text.size() <= longest && std::ranges::all_of(text, [](char c) { return isLower(c) || c == '-'; });
}

bool isOpen(const Secrecy& secrecy) {
    return !secrecy.isMarked() && !secrecy.naming().mayHide();
}

class PublicTextFinder {
public:
    PublicTextFinder(const TextSet& marked, const Plan& plan, const Exposures& exposures, const MarkIndex& marks)
        : m_marked(marked), m_plan(plan), m_exposures(exposures), m_marks(marks) {
        for (const std::string_view text : marked) {
            m_sketch.set(sketchOf(text));
            m_shortest = std::min(m_shortest, text.size());
        }
        for (const std::string_view name : plan.variableNames()) {
            if (const std::string_view text = openVariable(name); isPlainWord(text)) {
                m_words.insert(text);
            }
        }
    }

    void searchProviders() {
        for (const ProviderConfig& provider : m_plan.configuration().providerConfigs()) {
            for (const json::Value argument : provider.expressions()) {
                const std::string_view variable = provider.isInRootModule() ? soleVariable(argument) : "";
                if (secretNames().isHarmlessProviderArgument(argument.key())) {
                    found.texts.insert(variable.empty() ? constantOf(argument).text() : openVariable(variable));
                }
            }
        }
    }

    void search(const ResourceCopy& copy) {
        m_trail.walk(copy.values, [&](json::Value scalar) {
            const std::string_view text = scalar.text();
            if (text.size() < m_shortest) {
                return;
            }
            // An ARN or a link ends in the object's name.
            const auto last = std::find_if(text.rbegin(), text.rend(), [](char c) { return c == ':' || c == '/'; });
            const std::string_view name(last.base(), text.end());
            if (isSought(text) || (name.size() < text.size() && isSought(name))) {
                judge(copy, text, name);
            }
        });
    }

    PublicText found;

private:
    static constexpr std::size_t sketchBits = 4096;

    /// It rules out most text more quickly than a hash of all of it would.
    static std::size_t sketchOf(std::string_view text) {
        return text.empty() ? 0 : mixHash(text.size(), static_cast<unsigned char>(text.back())) % sketchBits;
    }

    bool isSought(std::string_view text) const {
        return m_sketch.test(sketchOf(text)) && m_marked.contains(text) && !found.texts.contains(text);
    }

    std::string_view openVariable(std::string_view name) const {
        const Secrecy secrecy({Scope::Kind::Variable, std::string(name)}, m_marks.find(Scope::Kind::Variable, name));
        return isOpen(secrecy) ? m_plan.variable(name).text() : "";
    }

    void judge(const ResourceCopy& copy, std::string_view text, std::string_view name) {
        const std::vector<std::string_view> keys = m_trail.keys();
        const Secrecy root({Scope::Kind::Resource}, m_marks.find(Scope::Kind::Resource, copy.address));
        if (keys.empty() || root.member(keys.front()).isMarked()) {
            return;
        }
        KnownPlace place = KnownPlace::ofResource(copy.entry["type"].text());
        for (const std::string_view key : keys) {
            place = place.member(key);
        }
        const bool isPublic = place.is(Role::Public);
        if ((isPublic || (place.is(Role::Labels) && m_words.contains(text)) ||
             isCopiedAddress(copy, keys, place, text)) &&
            isOpen(m_trail.secrecyBelow(root))) {
            found.texts.insert({text, isPublic ? name : text});
        } else if (keys.size() == 1 && place.is(Role::Names) && !looksRandom(text) &&
                   isOpen(root.member(keys.front()))) {
            found.names.insert(text);
        }
    }

    /// A generated id or string is unmarked too, and is a secret once it is put to that use. So it must be a name.
    bool isCopiedAddress(const ResourceCopy& copy, const std::vector<std::string_view>& keys, const KnownPlace& place,
                         std::string_view text) const {
        const bool isAddress =
            place.is(Role::Given) || place.is(Role::Names) || hasPublicForm(text) || text.starts_with("https://");
        const Symbol* resource = isAddress && !looksRandom(text) ? m_plan.references().resource(copy.address) : nullptr;
        std::uint64_t path = 0;
        return resource != nullptr && findCredentials(text).empty() &&
               std::ranges::any_of(keys, [&](std::string_view key) {
                   path = placeOfKey(path, key);
                   return m_exposures.at(*resource, path).hidden;
               });
    }

    const TextSet& m_marked;
    const Plan& m_plan;
    const Exposures& m_exposures;
    const MarkIndex& m_marks;
    std::bitset<sketchBits> m_sketch;
    std::size_t m_shortest = SIZE_MAX;
    TextSet m_words;
    Trail m_trail;
};

} // namespace

PublicText publicTextAmong(const TextSet& marked, const Plan& plan, const Exposures& exposures,
                           std::span<const ResourceCopy> copies, const MarkIndex& marks) {
    PublicTextFinder finder(marked, plan, exposures, marks);
    finder.searchProviders();
    for (const ResourceCopy& copy : marked.empty() ? std::span<const ResourceCopy>() : copies) {
        if (copy.reliable || StateResource{copy.entry}.isData()) {
            finder.search(copy);
        }
    }
    return std::move(finder.found);
}

} // namespace plandiff
