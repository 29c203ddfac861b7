// The executor `faulty:FAULT`: a device of subgroup size 8, built on the simulator, that goes wrong
// as asked. faulty.c lists the faults. Only the faults of layout affect the probe.
#pragma once

#include "judge/judge.h"

// For FAULTY_RESETTER.
uint64_t faulty_module_hash(const Case *test);

// `tool`, if not NULL, is a definition as for --tool. `options` may be NULL.
Backend *open_route(const char *text, const char *tool, const BackendOptions *options);
// Fails the test where the judge fails.
Judgement judge_case(Backend *backend, const Case *test, const JudgeOptions *options);
// Opens the route, judges the case, and frees both.
Judgement judge_once(const char *route, const char *tool, Case test, const JudgeOptions *options);

#define assert_verdict(judgement, expected) check_verdict(judgement, expected, __FILE__, __LINE__)
void check_verdict(const Judgement *judgement, Verdict expected, const char *file, int line);
