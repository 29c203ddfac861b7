// The probe finds how a device lays out its lanes: with a shader that only records that, or with a
// copy of the one under test.
#pragma once

#include "backends/backend.h"
#include "program/launch.h"

// All that a driver is expected to choose a dispatch's layout by. It has no padding.
typedef struct {
    uint32_t local_size[3];
    uint32_t invocations;
    uint32_t quads; // a QuadRule
    uint32_t size;  // the case's, else the device's
    uint32_t required;
    uint32_t varying;
    uint32_t full;
    uint32_t version; // SPIR-V 1.3, or 1.6, which implies the two flags
} ProbeKey;

// `device_size` counts where the case names no subgroup size.
bool probe_key(const Case *test, uint32_t device_size, ProbeKey *key, Error *error);
// The probe itself. Its one buffer is the record. Without `has_subgroup_id`, a subgroup goes by the
// LocalInvocationIndex of its first lane.
Case probe_make(const ProbeKey *key, bool has_subgroup_id);
// Makes a valid case first record its layout in every workgroup, in a new last buffer. False, with
// the case unchanged, where that would take too much memory.
bool probe_add_record(Case *test, bool has_subgroup_id);

// As launch_layout, at the key's size.
Layout probe_default_layout(const ProbeKey *key);
// Whether the driver may choose any size that the device has.
bool probe_size_may_vary(const ProbeKey *key);
// Reads a record of `test`. The size, and with `full` the count of subgroups, must suit the key.
RecordOutcome probe_read_record(const Backend *backend, const ProbeKey *key, const Case *test,
                                const Bytes *record, Layout *layout, Error *why);

typedef struct {
    ProbeKey key;
    Case test;      // with the layout, if there is one
    Artefacts made; // for an executor that takes source text: by the stage before it
    Buffers record; // what it wrote, the record last; empty where it did not run
    char *problem;  // why it did not run, or why the layout is impossible; else NULL
    bool impossible;
} Probe;

typedef VEC(Probe) Probes;

// Runs the probe, unless it has run before. The result lasts until the next call. NULL where the
// backend failed. `seconds` grows by the time in the code under test.
const Probe *probe_layout(Backend *backend, const ProbeKey *key, double *seconds, Error *error);
// The same for a draw, whose layout is its own: it runs each time.
const Probe *probe_draw(Backend *backend, const ProbeKey *key, const Draw *draw, double *seconds,
                        Error *error);
// Runs a copy of `test` that records its layout. Only success leaves something to free.
bool probe_shader(Backend *backend, const ProbeKey *key, const Case *test, Probe *probe,
                  double *seconds, Error *error);
void probe_free(Probe *probe);
// NULL where no probe has given a layout for that key.
const Layout *probe_known_layout(Backend *backend, const ProbeKey *key);

// Where the backend keeps them.
Probes *backend_probes(Backend *backend);
void probes_free(Probes *probes);
