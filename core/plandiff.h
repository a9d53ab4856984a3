// The API of the plandiff library. The names that docs/library.md shows keep working in later releases.
//
//     const plandiff::Report report = plandiff::explain({plandiff::loadPlan(plandiff::readSource("approved.json")),
//                                                        plandiff::loadPlan(plandiff::readSource("replan.json"))});
//     std::cout << plandiff::render(report, plandiff::Format::Text);
#pragma once

#include "core/base/atomic_file.h"
#include "core/base/error.h"
#include "core/base/job.h"
#include "core/compare/verdict.h"
#include "core/fingerprint/normalized_plan.h"
#include "core/fingerprint/scheme.h"
#include "core/gate/approval.h"
#include "core/gate/fingerprint_check.h"
#include "core/gate/folder_approval.h"
#include "core/input/reader.h"
#include "core/input/source.h"
#include "core/json/canonical.h"
#include "core/plan/schema.h"
#include "core/report/render.h"
#include "core/report/whole_text.h"
#include "core/review/explain.h"
#include "core/review/rule_drafts.h"
#include "core/rules/rules_file.h"
#include "core/units/compare_folders.h"
#include "core/wording/wording.h"
