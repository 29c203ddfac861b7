// A finding: one bug, with the cases that show it and what users have said about it.
#pragma once

#include "judge/judge.h"

// A failing case, and enough of its Judgement to explain it on a machine without the driver. What
// was expected is not kept: simulating `input` under `mode` gives it.
typedef struct {
    Case test;
    Route route;         // all zero where Finding.test_command stands in for one
    size_t instructions; // module_instruction_count of `test`
    // The rest are as in Judgement, and zero where they do not apply.
    Blame blame;
    char *message;
    Case input;
    Artefacts earlier;
    Translation translation;
    Buffers actual;
    Reconvergence mode; // that the blamed step is held to
    int signal;
    char *frames;
    char *fault;
    char *log;
    uint32_t runs;
    uint32_t failures;
    LoweredCheck lowered;
    bool impossible_layout;
    bool unconfirmed;      // LOSS_UNCONFIRMED
    bool pinned;           // not in Judgement: it comes from a user, so no other repro displaces it
    Artefacts attachments; // the executor's, once repro_attach has asked for them
    char *system;          // these two from base/host.h, where it failed; or NULL
    char *processor;

    char *shape; // words for its structure, from triage/identity/shape.h; or NULL
} Repro;

// These two copy what they keep. The second is for a case that failed a user's test command.
Repro repro_from_judgement(const Judgement *judgement, const Route *route);
Repro repro_from_case(const Case *test, const char *blame, const char *message);
// Has the blamed executor run the repro once more for its attachments, if it makes any. They are
// costly, so this is for a repro that will be stored or shown. `backend` is on the repro's route.
void repro_attach(Repro *repro, Backend *backend);
void repro_free(Repro *repro);

static inline bool repro_has_route(const Repro *repro) {
    return repro->route.executor.name != NULL;
}

// The stored form, in the manner of case_pack.
json_t *repro_pack(const Repro *repro, Bytes *blob);
bool repro_unpack(const json_t *description, const Bytes *blob, Repro *repro, Error *error);

enum {
    FINDING_ID_LENGTH = 12
};

// Hexadecimal digits of the signature's hash.
typedef struct {
    char text[FINDING_ID_LENGTH + 1];
} FindingId;

typedef VEC(FindingId) FindingIds;

FindingId finding_id(const char *signature);
bool finding_id_equals(FindingId a, FindingId b);
bool finding_ids_have(const FindingIds *ids, FindingId id);

// In the signature of a finding that was split from another, what follows the other's.
#define FINDING_SPLIT_MARK " | split off: "

typedef enum {
    STATUS_OPEN,
    STATUS_KNOWN,
    STATUS_FILED,
    STATUS_DUPLICATE,
    STATUS_COUNT,
} FindingStatus;

const char *finding_status_name(FindingStatus status);
bool finding_status_from_name(const char *name, FindingStatus *status);
// Whether a finding can be filed there: http or https.
bool is_web_address(const char *text);

// A route on which a finding has shown.
typedef struct {
    char *route; // route_text
    uint64_t hits;
} Sighting;

// It owns all that it points to.
typedef struct {
    FindingId id;
    Verdict verdict;
    char *signature;
    char *title;        // one line
    char *origin;       // "seed 1, program 27", a starter's name or a user's file; or NULL
    char *test_command; // the user's own, in place of a route; or NULL
    json_t *hints;      // for triage/process.h, to recognise the bug and steer away; or NULL
    // The ids that its failures have by their message, stack offsets or subgroup op alone, with no
    // cure tried. These are the ids of findings stored by release 0.2, whose own list is empty.
    FindingIds coarse_ids;
    Repro original;
    Repro smallest;      // the best so far; {0} until a reduction has given a result
    VEC(Repro) variants; // reduced repros of other shapes
    char *stop;          // why the last reduction stopped, or NULL
    bool reduced;        // a reduction ran to its end
    // What a person has said of the bug. Only exported folders keep these two.
    bool has_given_title;
    char *cause; // or NULL

    // The store keeps the rest, and ignores them in a finding that it is given.
    uint64_t hits;
    uint64_t own_hits; // those counted since this Store was opened
    VEC(Sighting) sightings;
    FindingIds former_ids; // they still name it
    int64_t first_seen;    // Unix time
    int64_t last_seen;
    FindingStatus status;
    char *reference; // the URL where filed; the other's id for a duplicate; else NULL
    char *note;      // the user's, or NULL
    char *against;   // the route that --against replayed it on, or NULL
    bool shared;     // it fails there too
    char *fixed_by;  // the build on which a recorded replay passed, or NULL
    int64_t fixed_at;
    bool regression; // it has shown again since

    char *known; // its entry in the catalogue, once triage/identity/catalogue.h has looked; or NULL
} Finding;

typedef VEC(Finding) Findings;

// The smallest, or else the original.
const Repro *finding_repro(const Finding *finding);
// Variant 0 is finding_repro.
size_t finding_variant_count(const Finding *finding);
const Repro *finding_variant(const Finding *finding, size_t index);
// Whether a reduction has told which bug it is, so that its signature is final.
bool finding_is_signed(const Finding *finding);
bool finding_is_closed(const Finding *finding);
// Whether a user has said anything of it. It then keeps its id and its first repro.
bool finding_is_marked(const Finding *finding);
void finding_free(Finding *finding);
void findings_free(Findings *findings);
