// A report, and how to make one.
#pragma once

#include "core/present/explain.h"
#include "core/present/report_contents.h"
