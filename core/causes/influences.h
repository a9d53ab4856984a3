// Follows a symbol back through variables, locals, module arguments and outputs, as far as the first resource, to find
// what differs on the way. Each symbol is followed once for all instances, with no recursion. For one thread.
#pragma once

#include "core/causes/contrast.h"

namespace plandiff {

/// Something that differs, and that a value comes from. Within one plan nothing is known of the earlier code, so every
/// variable and every constant that is passed to a module counts, with no left value.
struct Influence {
    enum class Kind : std::uint8_t {
        Variable,
        Code,
        Marking, ///< a variable is `sensitive` in one plan only
        Resource,
    };

    Kind kind = Kind::Code;
    const Symbol* symbol = nullptr; ///< null only for a variable of a plan with no configuration
    std::string_view name;          ///< of a variable
    PerSide<PlanValue> values;      ///< of a variable, or the constants of edited code; already narrowed to `path`
    Path path;                      ///< the part of it that is taken
    std::string key;                ///< of a resource's instance, where the reference names one
    std::vector<std::pair<const SymbolModule*, std::string>> moduleKeys; ///< likewise, of the modules around it
    std::optional<Path> inEach;    ///< it comes by way of `each.value`, and this is taken from that
    const Symbol* local = nullptr; ///< the first on the way, which only saved plans show

    /// Takes a part of the values, if they have it. False if that part is the same on both sides.
    bool narrowTo(const Path& part);
};

struct Influences {
    std::vector<Influence> found;
    /// Where the trail ends unseen: the locals of a JSON plan, and functions such as `file`.
    std::vector<const Symbol*> hidden;

    void add(Influence influence);
    void add(const Influences& more);
    bool hides(Symbol::Kind kind) const;
};

class InfluenceTracer {
public:
    explicit InfluenceTracer(Contrast& contrast) : m_contrast(contrast) {}

    /// Of a part of a block, a variable, a local or an output of either plan, an edit to itself included.
    const Influences& of(const Symbol& symbol);
    /// Of one of the expressions inside an argument of the right plan.
    const Influences& of(const Symbol& argument, json::Value expression);
    Influences of(std::span<const Reference> references);
    /// Every variable of the root module that differs.
    std::vector<Influence> rootVariables() const;

    /// Whether the two plans write it differently, or only one does.
    bool isEdited(const Symbol& symbol) const;

private:
    Influences ownOf(const Symbol& symbol) const;
    void addVariable(const Symbol& variable, Influences& own) const;
    std::optional<Influence> rootVariable(std::string_view name) const;
    /// What `reference` takes from its target, which has been followed already unless it is on a cycle.
    void addTaken(const Reference& reference, Influences& into);

    Contrast& m_contrast;
    std::unordered_map<const Symbol*, Influences> m_known;
    std::map<std::pair<const Symbol*, std::uint32_t>, Influences> m_ofExpressions;
};

} // namespace plandiff
