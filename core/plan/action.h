// What a plan does to one object, and how often a whole plan does each thing.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace plandiff {

/// `Other` is any list of actions that we do not know.
enum class Action { Create, Update, Replace, Delete, Forget, Read, Other, NoOp };

inline constexpr std::array allActions{Action::Create, Action::Update, Action::Replace, Action::Delete,
                                       Action::Forget, Action::Read,   Action::Other,   Action::NoOp};

/// "create", "no-op".
std::string_view nameOf(Action action);
/// "+", "~", "±", "-".
std::string_view symbolOf(Action action);

class ActionCounts {
public:
    std::size_t& operator[](Action action) { return m_counts.at(static_cast<std::size_t>(action)); }
    std::size_t operator[](Action action) const { return m_counts.at(static_cast<std::size_t>(action)); }
    ActionCounts& operator+=(const ActionCounts& more);
    /// Receipts hold neither `opened` nor `relocated`.
    bool operator==(const ActionCounts& other) const { return m_counts == other.m_counts; }

    /// "1 create, 51 update, 1,948 no-op", or "no resource changes".
    std::string inWords() const;

    std::size_t opened = 0;    ///< how many of `Other` only open an ephemeral resource
    std::size_t relocated = 0; ///< how many of `NoOp` move or import

private:
    std::array<std::size_t, allActions.size()> m_counts{};
};

} // namespace plandiff
