// A configuration file as the arguments and nested blocks of its top-level blocks.
#pragma once

#include "core/hcl/lexer.h"
#include "core/hcl/source_file.h"

namespace plandiff {

struct SourceLine {
    struct Piece {
        HclToken::Kind kind = HclToken::Kind::Sign;
        std::string text;
    };

    std::size_t number = 0;
    std::vector<Piece> pieces; ///< with no comments
};

struct SourceItem {
    std::string module;
    std::string path;
    /// As references name it: `aws_vpc.main`, `data.a.b`, `module.m`, `var.v`, `local`. Empty for what is no block.
    std::string owner;
    /// Of the argument or the nested block, as in `lifecycle.ignore_changes`. Empty for the block's own first line.
    std::string name;
    bool isResource = false;
    std::vector<SourceLine> lines;
    std::string essence;                 ///< equal if only comments and layout differ
    std::vector<std::string> references; ///< `local.x`, `var.x`, `module.m.x` and `each`
    /// It also depends on a resource, a data source, a file or the time.
    bool hasOtherInputs = false;
    std::string constant; ///< of an argument, as `constantText` gives it
    std::string passedOn; ///< of an argument, as `referencesText` gives it

    std::string firstLiteral() const;
};

std::vector<SourceItem> outlineOf(const SourceFile& file);

/// The module that `module "name"` calls from `caller`, as SourceFile names it.
std::string calledModule(std::string_view caller, std::string_view name);

} // namespace plandiff
