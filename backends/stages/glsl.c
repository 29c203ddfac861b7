// SPIRV-Cross to GLSL and glslang back: Vulkan's GLSL, or OpenGL's by one of its paths.
#include "backends/stages/dialect.h"

enum {
    NV_WARP_SIZE = 32, // NV_shader_thread_group's masks are one word
    SCALARS_32_BIT = 1 << SCALAR_U32 | 1 << SCALAR_I32 | 1 << SCALAR_F32,
};

// Whether a driver gets the text itself, and not only its twin in Vulkan GLSL.
static bool feeds_driver(const StageCall *call) {
    return call->wanted == LANGUAGE_OPENGL_GLSL;
}

static bool check(const StageCall *call, Error *error) {
    return !call->argument || path_from_name(call->argument) ||
           FAIL(error, ERROR_INPUT, "glsl takes khr, nv, arb or amd, not '%s'", call->argument);
}

static bool check_context(const StageCall *call, Dialect path, Error *error) {
    if (path == DIALECTS_OPENGL) {
        return FAIL(error, ERROR_MACHINE, "this OpenGL driver has no subgroup extensions");
    }
    const char *missing = path_missing_extension(path, call->gl_extensions);
    return !missing || FAIL(error, ERROR_MACHINE, "this OpenGL driver lacks %s", missing);
}

static bool narrow_sizes(const StageCall *call, Dialect path, Target *target, Error *error) {
    uint32_t least = path == DIALECT_NV ? NV_WARP_SIZE : 1;
    uint32_t most = path == DIALECT_NV ? NV_WARP_SIZE : ARB_BALLOT_LANES;
    if (!feeds_driver(call) && (target->subgroup_size < least || target->subgroup_size > most)) {
        return FAIL(error, ERROR_MACHINE, "the %s path has subgroups of %s%u lanes, not %u",
                    call->argument, least == most ? "" : "up to ", most, target->subgroup_size);
    }
    target->min_subgroup_size = MAX(target->min_subgroup_size, least);
    target->max_subgroup_size = MIN(target->max_subgroup_size, most);
    return true;
}

// Unless a driver runs the text itself, the target needs the KHR ops that its Vulkan twin is built
// from.
static bool check_twin(const StageCall *call, Dialect path, const Target *target, Error *error) {
    static const Feature NEEDS[] = {FEATURE_BALLOT, FEATURE_VOTE, FEATURE_SHUFFLE, FEATURE_INT64};
    for (size_t i = 0; !feeds_driver(call) && i < COUNT_OF(NEEDS) - (path == DIALECT_NV); i++) {
        if (!target_has(target, NEEDS[i])) {
            return FAIL(error, ERROR_MACHINE, "the %s path needs %s", call->argument,
                        feature_name(NEEDS[i]));
        }
    }
    return true;
}

// SPIRV-Cross refuses other ops for OpenGL, even where the driver has them.
static void narrow_to_opengl(const StageCall *call, Dialect path, Target *target) {
    FeatureSet kept = FEATURE_BIT(FEATURE_BASIC) | FEATURE_BIT(FEATURE_VOTE) |
                      FEATURE_BIT(FEATURE_BALLOT) | FEATURE_BIT(FEATURE_PUSH_CONSTANTS) |
                      FEATURE_BIT(FEATURE_SPEC_CONSTANTS);
    if (path & (DIALECT_KHR | DIALECT_NV)) {
        kept |= FEATURE_BIT(FEATURE_ARITHMETIC);
        kept |= quirk_is_active(call, QUIRK_NV_WARP_ID) ? 0 : FEATURE_BIT(FEATURE_SUBGROUP_ID);
    } else {
        kept |= FEATURE_BIT(FEATURE_KHR_BALLOT);
        kept |= path == DIALECT_ARB ? FEATURE_BIT(FEATURE_KHR_VOTE) : 0;
    }
    if (feeds_driver(call)) {
        // The executor has asked the driver which parts of KHR_shader_subgroup it has.
        target->features |= path == DIALECT_KHR ? kept & FEATURE_BIT(FEATURE_SUBGROUP_ID) : kept;
    }
    target->features &= kept | FEATURE_BIT(FEATURE_INT64) | FEATURE_BIT(FEATURE_FLOAT64) |
                        FEATURE_BIT(FEATURE_REQUIRED_SIZE) | FEATURE_BIT(FEATURE_VARYING_SIZE) |
                        FEATURE_BIT(FEATURE_FULL_SUBGROUPS) | FEATURE_BIT(FEATURE_FRAGMENT);
    ScalarSet doubles = quirk_is_active(call, QUIRK_DOUBLE_OVERLOADS) ? 0 : SCALAR_BIT(SCALAR_F64);
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        bool offered =
            group_op_info(op)->shape != SHAPE_ARITHMETIC || group_op_is_sum_or_product(op);
        target->ops[op].scalars &= offered ? SCALARS_BOOL | SCALARS_32_BIT | doubles : 0;
    }
    if (quirk_is_active(call, QUIRK_FALLBACK_BARRIER)) {
        target->ops[GROUP_BARRIER].scalars = 0;
    }
}

static bool narrow(const StageCall *call, Target *target, Error *error) {
    Dialect dialect = dialect_of(call);
    if (feeds_driver(call) && !check_context(call, dialect, error)) {
        return false;
    }
    if (dialect & DIALECTS_FALLBACK && (!check_twin(call, dialect, target, error) ||
                                        !narrow_sizes(call, dialect, target, error))) {
        return false;
    }
    if (dialect & DIALECTS_OPENGL) {
        narrow_to_opengl(call, dialect, target);
    } else if (!target_has(target, FEATURE_INT64)) {
        target->features &= ~FEATURE_BIT(FEATURE_KHR_BALLOT); // ballotARB gives a uint64_t
    }
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        if (group_op_info(op)->feature == FEATURE_AMD_BALLOT) {
            target->ops[op].scalars &= SCALARS_32_BIT; // GL_AMD_shader_ballot has no others
        }
    }
    source_narrow(call, target);
    return narrow_by_samples(call, target, error);
}

// For the driver, Case.buffers[i] belongs at binding point i, as a storage or a uniform buffer by
// its kind; the push constants are a storage buffer at the next binding point; and specialization
// constants have their values already.
static bool force_path(const StageCall *call, const Case *test, const Artefact *input,
                       Bytes *output, Translation *translation) {
    (void)test;
    (void)translation;
    char *forced = path_force(dialect_of(call), call->gl_extensions, artefact_text(input));
    VEC_APPEND(output, forced, strlen(forced));
    free(forced);
    return true;
}

static Chain chain(const StageCall *call) {
    Chain steps = source_chain(call);
    if (feeds_driver(call)) {
        steps.items[steps.count++] = (Step){
            .takes = LANGUAGE_OPENGL_GLSL,
            .gives = LANGUAGE_OPENGL_GLSL,
            .file = "driver.comp",
            .run = force_path,
        };
    }
    return steps;
}

const Stage GLSL_STAGE = {
    .name = "glsl",
    .usage = "glsl[:khr|nv|arb|amd]",
    .summary = "SPIRV-Cross to GLSL and glslang back; with a path, or before gl, OpenGL's GLSL",
    .check = check,
    .links_translator = true,
    .narrow = narrow,
    .chain = chain,
    .detours = source_detours,
};
