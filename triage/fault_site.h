// The first instruction of a repro that is known to go wrong, and how that is known.
#pragma once

#include "store/finding.h"
#include "triage/identity/trigger.h"

enum {
    SITE_MOST_EARLIER = 3
};

typedef enum {
    SITE_NONE,        // no one instruction stands out
    SITE_FED,         // with its right results fed in, the repro passes
    SITE_GROUP_OP,    // the subgroup op that the failure needs
    SITE_NEEDED,      // another instruction that it needs
    SITE_AFTER_LOOP,  // its result is used after its loop
    SITE_STORED,      // its result becomes the first wrong word
    SITE_LOST_STORE,  // the first wrong word lacks the constant that it stores
    SITE_STRAY_STORE, // there is no instruction: a word changes that nothing should write
} SiteKind;

typedef struct {
    SiteKind kind;
    Trigger trigger;
    Module *module;     // NULL if it cannot be read
    const Words *spirv; // of that module
    const Inst *inst;   // or NULL
    // With SITE_NEEDED: those that lead to it, and may as well be the faulty one. The nearest
    // comes first, and NULL ends them.
    const Inst *earlier[SITE_MOST_EARLIER + 1];
    const Inst *store; // that should write the first wrong word; or NULL
} FaultSite;

// `test` is blamed_case of the repro, or the same with other names; it must outlive the result.
// Before a reduction, only `store` is looked for.
FaultSite fault_site_find(const Finding *finding, const Repro *repro, const Case *test);
void fault_site_free(FaultSite *site);
// "OpGroupNonUniformIAdd (exclusive) of u32", "NumSubgroups" or, with earlier instructions,
// "OpSDiv of i64x2, then OpISub". NULL where it has no instruction.
char *fault_site_name(const FaultSite *site);
