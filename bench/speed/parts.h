// The parts of the benchmark. docs/performance.md has their methods.
#pragma once

#include "generator/generator.h"
#include "judge/judge.h"

typedef struct {
    const char *spirv_sim; // NULL: that part is skipped
    const char *route;
    uint64_t seed;
    uint32_t programs;
    bool missed; // some target
} Bench;

// Each prints its figures, and fails only where it cannot measure them.
bool measure_memory(Bench *bench, Error *error);           // growth.c
bool measure_growth(Bench *bench, Error *error);           // growth.c
bool measure_beside_driver(Bench *bench, Error *error);    // driver.c
bool measure_beside_spirv_sim(Bench *bench, Error *error); // spirv_sim.c

// Over the programs that one route was given.
typedef struct {
    double generating; // seconds of this process's processor time
    double judging;    // likewise
    double in_driver;  // seconds by the clock
} Costs;

// driver.c: generates and judges programs as a campaign does, but reduces and records nothing.
bool judge_programs(const Bench *bench, Backend *backend, const GeneratorOptions *options,
                    uint32_t count, Costs *costs, Error *error);

// main.c
// Of this process, without its children.
double own_processor_seconds(void);
// Ends a line of figures.
void print_outcome(Bench *bench, const char *target, bool met);
