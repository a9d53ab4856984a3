// Each command throws Error for trouble, before it has printed anything.
#pragma once

#include "app/cli/files.h"

namespace plandiff::cli {

Status runDiff(const Arguments& arguments, const Files& files, const Console& console);

Status runShow(const Arguments& arguments, const Files& files, const Console& console);
Status runSuggestRules(const Files& files);
Status runFingerprint(const Arguments& arguments, const Files& files);
Status runCanonical(const Arguments& arguments, const Files& files);
Status runSummary(const Arguments& arguments, const Files& files);

Status runApprove(const Arguments& arguments, const Files& files, const Console& console);
Status runVerify(const Arguments& arguments, const Files& files, const Console& console);

} // namespace plandiff::cli
