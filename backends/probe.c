#include "backends/probe.h"

#include "backends/executors/executor.h"

enum {
    PROBES_KEPT = 1024,
    RECORD_WORD_LIMIT = 16 << 20,
    LANE_AND_SIZE = (1 << PLACE_SUBGROUP_SHIFT) - 1, // of a Place's word
};

bool probe_key(const Case *test, uint32_t device_size, ProbeKey *key, Error *error) {
    Module *module = module_read(&test->spirv, error);
    EntryPoint entry;
    bool ok = module && reflect_entry(module, test, &entry, error);
    if (ok) {
        const SubgroupControl *subgroup = &test->subgroup;
        *key = (ProbeKey){
            .local_size = {entry.local_size[0], entry.local_size[1], entry.local_size[2]},
            .invocations = entry.invocations,
            .quads = entry.quads,
            .size = subgroup->size ? subgroup->size : device_size,
            .required = subgroup->required,
            .varying = subgroup->varying,
            .full = subgroup->full,
            .version = module->version >= SPIRV_VERSION(6) ? SPIRV_VERSION(6) : SPIRV_VERSION(3),
        };
    }
    module_free(module);
    return ok;
}

Layout probe_default_layout(const ProbeKey *key) {
    EntryPoint entry = {.invocations = key->invocations, .quads = key->quads};
    memcpy(entry.local_size, key->local_size, sizeof entry.local_size);
    return launch_layout(&entry, key->size);
}

bool probe_size_may_vary(const ProbeKey *key) {
    return !key->required && (key->varying || key->version >= SPIRV_VERSION(6));
}

RecordOutcome probe_read_record(const Backend *backend, const ProbeKey *key, const Case *test,
                                const Bytes *record, Layout *layout, Error *why) {
    uint32_t invocations = key->invocations;
    RecordOutcome outcome =
        case_stage(test) == SHADER_FRAGMENT ? draw_read_record(&test->draw, record, layout, why)
        : layout_from_record(record, invocations, layout, why) ? RECORD_READ
                                                               : RECORD_IMPOSSIBLE;
    if (outcome != RECORD_READ) {
        return outcome;
    }
    const Target *target = backend_fitted_target(backend);
    uint32_t size = layout_subgroup_size(layout);
    bool in_range = size >= target->min_subgroup_size && size <= target->max_subgroup_size;
    bool ok =
        size == key->size || (probe_size_may_vary(key) && in_range) ||
        FAIL(why, ERROR_INPUT, "SubgroupSize is %u, where the device promises %u", size, key->size);
    for (uint32_t i = 0; ok && key->full && i < invocations; i++) {
        uint32_t subgroup = layout_place(layout, 0, i).subgroup;
        ok = subgroup * size < invocations ||
             FAIL(why, ERROR_INPUT, "invocation %u is in subgroup %u, so not all can be full", i,
                  subgroup);
    }
    if (!ok) {
        layout_free(layout);
    }
    return ok ? RECORD_READ : RECORD_IMPOSSIBLE;
}

// Replaces each subgroup's leader (its first invocation) by a number that counts up from 0 in each
// workgroup.
static void number_subgroups(Buffer *record, uint32_t invocations) {
    for (size_t first = 0; first < buffer_words(record); first += invocations) {
        uint16_t numbers[MAX_INVOCATIONS] = {0}; // plus 1
        uint16_t count = 0;
        for (size_t i = first; i < first + invocations; i++) {
            uint32_t word = buffer_word(record, i);
            uint32_t leader = word >> PLACE_SUBGROUP_SHIFT;
            if (leader < MAX_INVOCATIONS) {
                numbers[leader] = numbers[leader] ? numbers[leader] : ++count;
                buffer_set_word(record, i,
                                (word & LANE_AND_SIZE) | (numbers[leader] - 1U)
                                                             << PLACE_SUBGROUP_SHIFT);
            }
        }
    }
}

// A stage may lack SubgroupId, but the probe passes through no stage unless the executor is `gl`.
static bool sees_subgroup_id(const Backend *backend) {
    return route_executor(backend_route(backend))->takes != LANGUAGE_OPENGL_GLSL ||
           target_has(backend_fitted_target(backend), FEATURE_SUBGROUP_ID);
}

// Ends a shader that does nothing, and gives it a record.
static Case finish_probe(Builder builder, const ProbeKey *key, Draw draw, bool has_subgroup_id) {
    build(&builder, SpvOpReturn, 0, NULL, 0);
    Case test = {
        .spirv = module_write(builder.module),
        .groups = {1, 1, 1},
        .draw = draw,
        .subgroup = {key->size, key->required, key->varying, key->full},
    };
    module_free(builder.module);
    probe_add_record(&test, has_subgroup_id);
    return test;
}

Case probe_make(const ProbeKey *key, bool has_subgroup_id) {
    Builder builder = builder_new_shader(key->version, key->local_size);
    if (key->quads != QUADS_NONE) {
        bool grid = key->quads == QUADS_OF_GRID;
        declare_extension(builder.module, "SPV_NV_compute_shader_derivatives");
        declare_capability(builder.module, grid ? SpvCapabilityComputeDerivativeGroupQuadsNV
                                                : SpvCapabilityComputeDerivativeGroupLinearNV);
        declare_mode(builder.module, builder.block->function->def->id,
                     grid ? SpvExecutionModeDerivativeGroupQuadsNV
                          : SpvExecutionModeDerivativeGroupLinearNV);
    }
    return finish_probe(builder, key, (Draw){0}, has_subgroup_id);
}

bool probe_add_record(Case *test, bool has_subgroup_id) {
    Module *module = module_read(&test->spirv, &(Error){0});
    EntryPoint entry;
    bool fits = module && reflect_entry(module, test, &entry, &(Error){0}) &&
                case_workgroups(test) <= RECORD_WORD_LIMIT / entry.invocations;
    if (fits) {
        launch_add_record(module, &entry, test, has_subgroup_id);
        VEC_FREE(&test->spirv);
        test->spirv = module_write(module);
    }
    module_free(module);
    return fits;
}

// The route's stages are under test, so the probe skips them; but an executor may need its text.
static bool run_probe(Backend *backend, Probe *probe, double *seconds, Error *error) {
    const Route *route = backend_route(backend);
    StepResult result = {.verdict = VERDICT_AGREE};
    if (route_executor(route)->takes != LANGUAGE_SPIRV) {
        const RouteStep *last = &route->stages.items[route->stages.count - 1];
        if (!backend_translate(backend, last, route_executor(route)->takes, &probe->test, &result,
                               error)) {
            return false;
        }
        *seconds += result.seconds;
        probe->made = artefacts_copy(&result.translation.artefacts);
    }
    if (result.verdict == VERDICT_AGREE) {
        step_result_free(&result);
        Execution execution = {.test = &probe->test, .source = artefacts_source_text(&probe->made)};
        if (!backend_execute(backend, &execution, &result, error)) {
            return false;
        }
        *seconds += result.seconds;
    }
    size_t record = probe->test.buffers.count - 1;
    if (result.verdict == VERDICT_AGREE && !sees_subgroup_id(backend) &&
        case_stage(&probe->test) == SHADER_COMPUTE) {
        number_subgroups(&result.buffers.items[record], probe->key.invocations);
    }
    if (result.verdict != VERDICT_AGREE) {
        probe->problem = text_format("%s: %s", result.component.name, result.message);
    } else {
        Error why;
        RecordOutcome outcome =
            probe_read_record(backend, &probe->key, &probe->test,
                              &result.buffers.items[record].data, &probe->test.layout, &why);
        probe->problem = outcome == RECORD_READ ? NULL : text_copy(why.message);
        probe->impossible = outcome == RECORD_IMPOSSIBLE;
    }
    probe->record = buffers_copy(&result.buffers);
    step_result_free(&result);
    return true;
}

void probe_free(Probe *probe) {
    case_free(&probe->test);
    artefacts_free(&probe->made);
    buffers_free(&probe->record);
    free(probe->problem);
}

static Probe *find_probe(Backend *backend, const ProbeKey *key) {
    FOR_EACH (probe, backend_probes(backend)) {
        if (memcmp(&probe->key, key, sizeof *key) == 0) {
            return probe;
        }
    }
    return NULL;
}

// Takes over the probe, which replaces any with its key.
static const Probe *run_and_keep(Backend *backend, Probe probe, double *seconds, Error *error) {
    Probe *known = find_probe(backend, &probe.key);
    if (!run_probe(backend, &probe, seconds, error)) {
        probe_free(&probe);
        return NULL;
    }
    if (known) {
        probe_free(known);
        *known = probe;
        return known;
    }
    Probes *probes = backend_probes(backend);
    if (probes->count == PROBES_KEPT) {
        probes_free(probes);
    }
    VEC_PUSH(probes, probe);
    return &probes->items[probes->count - 1];
}

const Probe *probe_layout(Backend *backend, const ProbeKey *key, double *seconds, Error *error) {
    const Probe *known = find_probe(backend, key);
    if (known && known->record.count) {
        return known;
    }
    Probe probe = {.key = *key, .test = probe_make(key, sees_subgroup_id(backend))};
    return run_and_keep(backend, probe, seconds, error);
}

const Probe *probe_draw(Backend *backend, const ProbeKey *key, const Draw *draw, double *seconds,
                        Error *error) {
    Builder builder = builder_new_stage(key->version, SpvExecutionModelFragment);
    Probe probe = {.key = *key, .test = finish_probe(builder, key, draw_copy(draw), false)};
    probe.key.local_size[2] = 0; // so that no dispatch has its key
    return run_and_keep(backend, probe, seconds, error);
}

bool probe_shader(Backend *backend, const ProbeKey *key, const Case *test, Probe *probe,
                  double *seconds, Error *error) {
    *probe = (Probe){.key = *key, .test = case_copy(test)};
    layout_free(&probe->test.layout);
    if (!probe_add_record(&probe->test, sees_subgroup_id(backend))) {
        probe->problem = text_copy("the dispatch is too large to record");
    } else if (!run_probe(backend, probe, seconds, error)) {
        probe_free(probe);
        return false;
    }
    return true;
}

const Layout *probe_known_layout(Backend *backend, const ProbeKey *key) {
    const Probe *probe = find_probe(backend, key);
    return probe && !probe->problem ? &probe->test.layout : NULL;
}

void probes_free(Probes *probes) {
    FOR_EACH (probe, probes) {
        probe_free(probe);
    }
    VEC_FREE(probes);
}
