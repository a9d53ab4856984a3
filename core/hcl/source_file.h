// One .tf or .tf.json file of a configuration.
#pragma once

#include <string>

namespace plandiff {

struct SourceFile {
    std::string module; ///< the names of its calls, as in `app.db`; empty for the root
    std::string path;   ///< as a person would find it, from the root module
    std::string text;
};

} // namespace plandiff
