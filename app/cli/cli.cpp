#include "app/cli/cli.h"

#include "app/cli/commands.h"

#include <ostream>

namespace plandiff::cli {
namespace {

Status dispatch(const Arguments& arguments, const Console& console) {
    Files files(arguments, console);
    switch (arguments.command) {
    case Command::Diff:
        return runDiff(arguments, files, console);
    case Command::Show:
        return runShow(arguments, files, console);
    case Command::SuggestRules:
        return runSuggestRules(files);
    case Command::Fingerprint:
        return runFingerprint(arguments, files);
    case Command::Canonical:
        return runCanonical(arguments, files);
    case Command::Summary:
        return runSummary(arguments, files);
    case Command::Approve:
        return runApprove(arguments, files, console);
    case Command::Verify:
        return runVerify(arguments, files, console);
    case Command::Help:
        break;
    }
    files.print(arguments.helpText);
    return Status::Same;
}

} // namespace

Status run(const std::vector<std::string>& arguments, const Console& console) {
    try {
        return dispatch(parseArguments(arguments), console);
    } catch (const std::bad_alloc&) {
        tell(console, outOfMemory("").what());
    } catch (const std::exception& error) {
        tell(console, error.what());
    }
    return Status::Trouble;
}

} // namespace plandiff::cli
