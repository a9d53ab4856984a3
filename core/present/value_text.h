// Values as one printable line, in the style of HCL.
#pragma once

#include "core/secrets/masker.h"

namespace plandiff {

/// With no masker, nothing is hidden: that is only for revealing a value on request.
class ValueText {
public:
    explicit ValueText(const Masker* masker) : m_masker(masker) {}

    struct Style {
        bool expression = false;  ///< the item is a configuration expression or block
        bool brief = false;       ///< leave out the null and empty members of objects
        std::string_view yamlKey; ///< write a scalar as `key: value`
    };

    std::string format(const PlanValue& item, const Secrecy& secrecy, Style style);

    bool hidAnything() const { return m_hidAnything; }

private:
    void write(std::string& out, const PlanValue& item, const Secrecy& secrecy, Style style);
    void writeString(std::string& out, std::string_view text, const Secrecy& secrecy, Style style);
    void writeObject(std::string& out, const PlanValue& item, const Secrecy& secrecy, Style style);
    void writeReferences(std::string& out, json::Value expression);

    const Masker* m_masker;
    bool m_hidAnything = false;
};

/// A path that `Masker::maskPath` returned, with a sign of where it was cut.
std::string formatMaskedPath(const Masker::MaskedPath& masked);

} // namespace plandiff
