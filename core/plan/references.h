// What refers to what in one plan's configuration: a graph of symbols that can be walked both ways.
//
// It is of blocks, and not of their instances. A JSON plan gives references without the expressions around them, and
// has no locals and no `dynamic` blocks. A saved plan's files add those, and the lines. `Plan::references()` builds the
// graph on first use, in time linear in the configuration. It never changes after that, so threads may share it. A
// damaged plan can hold cycles, and a valid one very long chains: walk with `upstreamOf` and `downstreamOf`.
#pragma once

#include "core/hcl/outline.h"
#include "core/plan/configuration.h"
#include "core/plan/saved_facts.h"

#include <deque>
#include <functional>
#include <map>
#include <span>

namespace plandiff {

struct Symbol;
struct SymbolModule;

/// One use of a symbol.
struct Reference {
    const Symbol* target = nullptr;
    /// The instance of a resource or of a module that is named, as an address writes it: `0` or `"a"`. Empty if none
    /// is, or it is computed.
    std::string key;
    /// What is taken from the value, up to the first computed index: `metadata[0].name`. Of a `Repetition` it starts
    /// with `key`, `value` or `index`.
    Path path;

    bool operator==(const Reference&) const = default;
};

struct Symbol {
    enum class Kind : std::uint8_t {
        // Blocks. The comment gives an example of `name`, and the inputs.
        Variable, ///< `size`; the argument of the module's call, if it passes one
        Local,    ///< `tags`; what it refers to
        Output,   ///< `id`; what its value refers to, and its `depends_on`
        Resource, ///< `aws_vpc.main` or `data.aws_ami.base`; its parts, and its provider
        Call,     ///< `app`, of `module "app"`; the outputs of that module
        Provider, ///< `aws` or `aws.east`; its parts
        Other,    ///< `terraform`, `moved` and the like, which only a saved plan has; none

        // The parts of a block. Their inputs are what they refer to.
        Argument,    ///< `tags`. All nested blocks of one name, `dynamic` ones too, are one argument
        Repetition,  ///< `count` or `for_each`, which `count.index` and `each` refer to
        DependsOn,   ///< `depends_on`
        Provisioner, ///< `provisioner`, for all of them, or `connection`
        Setting,     ///< what gives no value: `lifecycle.ignore_changes`, `provider`, `source`, `sensitive`

        // What comes from outside the configuration. These belong to the root module, and have no inputs.
        Builtin, ///< `terraform.workspace`, `path.module`
        /// One whose result its arguments do not settle: `file`, `timestamp`, a provider's. With no name, it is
        /// whatever
        /// a JSON plan hides in an expression that is no constant and refers to nothing, such as `upper("x")`.
        Function,
    };

    Kind kind = Kind::Other;
    std::string_view name;
    const SymbolModule* module = nullptr;
    const Symbol* owner = nullptr; ///< the block, of a part

    /// From the JSON. Of a block it is the whole entry, and of a part its expression, nested blocks or list.
    json::Value raw;
    /// From a saved plan's files. Of a block, its first line; then its `default` or `value`, or the local itself.
    std::vector<const SourceItem*> sources;

    std::vector<const Symbol*> parts; ///< of a block, sorted by name
    std::vector<Reference> inputs;
    std::vector<const Symbol*> users; ///< each symbol that has this among its inputs, once

    /// False for what is only referred to, as every local of a JSON plan is. Its inputs are then not known.
    bool isDefined() const { return raw.exists() || !sources.empty(); }
    bool isDataSource() const { return kind == Kind::Resource && name.starts_with("data."); }
    const Symbol& block() const { return owner != nullptr ? *owner : *this; }
    /// Null if the block has none.
    const Symbol* part(std::string_view partName) const;
    const Symbol* repetition() const;
    /// Of its block, with no instance keys: `module.app.aws_vpc.main`, `module.app.var.size`, `local.tags`.
    std::string address() const;
    /// What the JSON has of the expression that gives its value; absent for a variable and a local.
    json::Value expression() const;
    /// The symbol that is all that this refers to, if it takes that whole; else null. The expression may still alter
    /// it.
    const Symbol* soleInput() const;
};

struct SymbolModule {
    std::string prefix;                   ///< "module.a.module.b.", or empty for the root module
    const SymbolModule* parent = nullptr; ///< null for the root module, as `call` is
    const Symbol* call = nullptr;
    const ConfigModule* config = nullptr; ///< null if the plan was read with no tool
    std::map<std::string_view, const SymbolModule*> children;
    std::map<std::pair<Symbol::Kind, std::string_view>, const Symbol*> blocks;

    /// Null if there is none.
    const Symbol* find(Symbol::Kind kind, std::string_view name) const;
    const SymbolModule* child(std::string_view name) const;
};

class ReferenceGraph {
public:
    /// Borrows both. `saved` is null for a JSON plan.
    ReferenceGraph(const Configuration& configuration, const SavedFacts* saved);
    ReferenceGraph(const ReferenceGraph&) = delete;
    ReferenceGraph& operator=(const ReferenceGraph&) = delete;

    const std::deque<Symbol>& symbols() const { return m_symbols; }
    /// The root module first, and each module before those that it calls.
    const std::deque<SymbolModule>& modules() const { return m_modules; }
    const SymbolModule& root() const { return m_modules.front(); }

    /// The block that declares the instance at `address`. These give null if there is none.
    const Symbol* resource(std::string_view address) const;
    const Symbol* resource(const Address& address) const;
    /// This graph's symbol of the same name as `other`, which is of another plan.
    const Symbol* counterpartOf(const Symbol& other) const;
    const SymbolModule* counterpartOf(const SymbolModule& other) const;

    /// What one expression among the nested blocks of `argument` refers to.
    std::vector<Reference> referencesIn(const Symbol& argument, json::Value expression) const;

    /// What the files hold outside any block, as all of a .tf.json file is. No symbol stands for it.
    const std::vector<const SourceItem*>& unreadSources() const { return m_unreadSources; }

private:
    friend class GraphBuilder;

    std::deque<SymbolModule> m_modules;
    std::deque<Symbol> m_symbols;
    std::deque<SourceItem> m_items;
    std::deque<std::string> m_names; ///< those that neither the JSON nor an item spells
    std::vector<const SourceItem*> m_unreadSources;
    std::unordered_map<std::string_view, const SymbolModule*> m_modulesByPrefix;
};

/// Whether a walk goes on beyond a symbol that it has reached.
using Passes = std::function<bool(const Symbol&)>;
/// What a walk takes a symbol to come from, besides its inputs. Nulls are skipped.
using MoreInputs = std::function<std::vector<const Symbol*>(const Symbol&)>;

/// `from` and all that those come from, each once and the nearest first. With no `passes`, nothing stops the walk.
std::vector<const Symbol*> upstreamOf(std::span<const Symbol* const> from, const Passes& passes = {},
                                      const MoreInputs& moreInputs = {});
/// `from` and all that uses those, likewise. An argument of a resource leads to the resource, and that to its users.
std::vector<const Symbol*> downstreamOf(std::span<const Symbol* const> from, const Passes& passes = {});

} // namespace plandiff
