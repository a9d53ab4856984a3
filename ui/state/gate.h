// Approving and verifying what the window has open, as the command line would. Runs off the GUI thread.
#pragma once

#include "core/gate/approval.h"
#include "ui/state/open_pair.h"

namespace plandiff::ui {

struct GateChoices {
    std::string source;
    std::filesystem::path keyFile; ///< empty for none
    Scheme scheme = Scheme::Stable1;
    RulesPtr rules;
};

struct GateResult : Approval {
    std::vector<std::string> warnings;
};

/// Of the later plan or folder. Throws Error, also if a folder no longer holds the plans that the window shows.
GateResult approveOpen(const OpenPair& openPair, const GateChoices& choices);
/// That side has a plan or a folder. Throws as `approveOpen` does.
GateResult verifyOpen(const OpenPair& openPair, Side side, const Source& receipt, const GateChoices& choices);

} // namespace plandiff::ui
