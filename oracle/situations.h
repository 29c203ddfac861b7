// The situations in which a program's subgroup ops ran: the simulator's feedback to guidance.
#pragma once

#include "program/ops.h"

// The innermost construct around an op.
typedef enum {
    WITHIN_NOTHING,
    WITHIN_IF,
    WITHIN_SWITCH,
    WITHIN_LOOP,
    WITHIN_COUNT,
} Within;

// What lies beyond that construct. Where several apply, the last counts.
typedef enum {
    BEYOND_NOTHING,
    BEYOND_EARLIER_LOOP,
    BEYOND_LOOP,
    BEYOND_CALL,
    BEYOND_COUNT,
} Beyond;

// Which of a subgroup's invocations are active.
typedef enum {
    LANES_ALL,
    LANES_ONE,
    LANES_PREFIX,
    LANES_WITH_GAPS,
    LANES_WITHOUT_FIRST,
    LANES_COUNT,
} LanesShape;

// Over the active lanes.
typedef enum {
    OPERANDS_CONSTANT, // or the op has none
    OPERANDS_UNIFORM,
    OPERANDS_UNIFORM_INDEX, // but the value varies
    OPERANDS_VARYING,
    OPERANDS_COUNT,
} OperandsShape;

// Which of them occurred. {0} is none.
typedef struct {
    bool seen[GROUP_OP_COUNT][SCALAR_COUNT][WITHIN_COUNT][BEYOND_COUNT][LANES_COUNT]
             [OPERANDS_COUNT];
} Situations;
