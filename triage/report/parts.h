// The parts of the page. Private to triage/report/.
#pragma once

#include "triage/describe.h"
#include "triage/report/markup.h"
#include "triage/report/report.h"

extern const char REPORT_STYLE[];

// Programs and findings against time.
void report_chart(FILE *page, const Findings *findings, const CampaignRuns *runs);
void report_coverage(FILE *page, const Reach *reach);
void report_finding(FILE *page, const Finding *finding);
// One subgroup's run: a row for each instruction executed, and a column for each lane. Nothing
// where the simulator cannot run the repro.
void report_picture(FILE *page, const Repro *repro, const LaneTable *table);
