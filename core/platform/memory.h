// How the process takes memory from the system.
#pragma once

namespace plandiff::platform {

/// For a program that does one job and ends. Call it before any thread starts.
void tuneHeapForOneJob();

} // namespace plandiff::platform
