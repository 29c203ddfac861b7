// The measurements. Each prints its table on stdout, and says whether it could be made.
#pragma once

#include "bench/faults/faults.h"
#include "cli/route_flags.h"

typedef VEC(const Fault *) Faults;

typedef struct {
    Faults faults;
    ShaderStage stage; // of the programs
    uint64_t seed;
    uint32_t programs;     // that each campaign runs
    uint32_t max_programs; // and goes on to, while a fault is unfound
    uint32_t workgroups;
    bool reduce_all;
    bool verbose;
    bool show_repros;
    const char *spirv_reduce;
    double cap; // seconds for one run of spirv-reduce
    RouteFlags routes;
    double seconds;   // of the processor, for each campaign on those routes
    uint32_t seeds;   // that guided and unguided campaigns each run with
    const char *keep; // a folder for those campaigns, or NULL
} MeasurePlan;

// Of this process and of its children, living or not.
double processor_seconds(void);

bool measure_alone(const MeasurePlan *plan, Error *error);
bool measure_together(const MeasurePlan *plan, Error *error);
bool measure_beside_spirv_reduce(const MeasurePlan *plan, Error *error);
bool measure_guided_reach(const MeasurePlan *plan, Error *error);
bool measure_guided_race(const MeasurePlan *plan, Error *error);
// The executing test that both reducers call: FAULT SEED PROGRAM LAST_FAILING.spv CANDIDATE.spv.
// Gives 0 where the candidate is proved defined and gives a wrong result with the fault.
int executing_test(char **arguments);
