// A configuration file, in either syntax, as the arguments and nested blocks of its top-level blocks.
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
    /// Tells apart blocks with one owner: providers by their alias, `moved` blocks by what they move, and each block
    /// of an override file from all others. It is not for display.
    std::string variant;
    std::vector<SourceLine> lines;
    /// Equal only if nothing but comments and layout differ. Empty for the first line of `locals` and of `terraform`,
    /// since it means nothing how their arguments are spread over blocks.
    std::string essence;
    // Of an argument.
    std::string constant; ///< as `constantText` gives it
    std::string passedOn; ///< as `referencesText` gives it

    std::string firstLiteral() const;
};

/// Each block's first line, and then its body. Every token that is no comment or layout is in some item's essence.
std::vector<SourceItem> outlineOf(const SourceFile& file);

/// The module that `module "name"` calls from `caller`, as SourceFile names it.
std::string calledModule(std::string_view caller, std::string_view name);

} // namespace plandiff
