// A litmus test of KhronosGroup/Vulkan-MemoryModel, whose alloy/litmus.cpp describes the syntax.
#pragma once

#include "program/case.h"

// X(enum suffix, token)
#define TOKENS(X)               \
    X(STORE, "st")              \
    X(LOAD, "ld")               \
    X(ATOMIC, "atom")           \
    X(UPDATE, "rmw")            \
    X(FENCE, "membar")          \
    X(BARRIER, "cbar")          \
    X(ACQUIRE, "acq")           \
    X(RELEASE, "rel")           \
    X(IN_BUFFER, "sc0")         \
    X(IN_IMAGE, "sc1")          \
    X(ORDERS_BUFFERS, "semsc0") \
    X(ORDERS_IMAGES, "semsc1")  \
    X(SUBGROUP, "scopesg")      \
    X(WORKGROUP, "scopewg")     \
    X(QUEUE_FAMILY, "scopeqf")  \
    X(DEVICE, "scopedev")       \
    X(MAKES_AVAILABLE, "semav") \
    X(MAKES_VISIBLE, "semvis")  \
    X(AVAILABLE, "av")          \
    X(VISIBLE, "vis")           \
    X(NON_PRIVATE, "nonpriv")

typedef enum {
#define X(suffix, text) TOKEN_##suffix,
    TOKENS(X)
#undef X
    TOKEN_COUNT
} Token;

enum {
    LITMUS_SUBGROUP_SIZE = 4,
    ANY_VALUE = -1,
};

typedef struct {
    uint32_t tokens;   // a bit for each
    uint32_t variable; // a word's index
    int read;          // what it must find, or ANY_VALUE
    int written;
} Instruction;

static inline bool has_token(const Instruction *instruction, Token token) {
    return instruction->tokens >> token & 1;
}

typedef struct {
    uint32_t workgroup;
    uint32_t invocation;
    VEC(Instruction) instructions;
} Thread;

// The executions, among those where every read finds its value, that a claim is about.
typedef enum {
    EXECUTIONS_ALL,
    EXECUTIONS_WITHOUT_RACE,
    EXECUTIONS_WITH_RACE,
    EXECUTIONS_COUNT,
} Executions;

typedef struct {
    Executions about;
    bool exist;
} Claim;

typedef struct {
    VEC(Thread) threads; // by workgroup
    VEC(char *) variables;
    VEC(Claim) claims;
    uint32_t other_claims; // about the model's own relations, or about devices without chains
    const char *obstacle;  // why no shader can express it; or NULL
} Litmus;

// Only success leaves something to free.
bool litmus_read(const char *path, Litmus *litmus, Error *error);
void litmus_free(Litmus *litmus);

enum {
    OUTCOME_BUFFER = 2
};

// A thread stops at a read that finds another value than its own. At the end it sets its word of
// OUTCOME_BUFFER if it has not.
bool litmus_case(const Litmus *litmus, Case *test, Error *error);
