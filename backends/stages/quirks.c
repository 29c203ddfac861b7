#include "backends/stages/dialect.h"
#include "program/source.h"

#define CROSS "spirv-cross"
#define CROSS_VERSIONS "1.3.239 to 1.4.350"
#define GLSLANG_VERSIONS "12.0.0 to 16.6.0"

static const struct {
    QuirkInfo info;
    Dialect dialects;
    // GLSL that follows `words[i] =`, where `i` is the invocation's index.
    const char *witness;
} QUIRKS[QUIRK_COUNT] = {
    [QUIRK_SUNK_OP] = {{"sunk-op", CROSS, CROSS_VERSIONS,
                        "a subgroup op is moved into one arm of ?:, && or ||",
                        "such an operand passes through a variable first"},
                       DIALECTS_ALL & ~DIALECT_HLSL_GLSLANG,
                       "mix(subgroupBroadcastFirst(i), 0u, i < 3u)"},
    [QUIRK_DROPPED_MODE] = {{"dropped-mode", CROSS, CROSS_VERSIONS,
                             "both reconvergence modes are dropped without a word",
                             "the output is judged by core rules"},
                            DIALECT_VULKAN,
                            "subgroupBallot(true).x"},
    [QUIRK_EXTENDED_TYPES] = {{"extended-types", CROSS, CROSS_VERSIONS,
                               "#extension lines for subgroup ops on 8-, 16- and 64-bit types are "
                               "missing; in 1.4.350, only for AllEqual",
                               "they are added"},
                              DIALECT_VULKAN,
                              "uint(subgroupAllEqual(uint64_t(i)))"},
    [QUIRK_ARB_INT64_NAME] = {{"arb-int64-name", CROSS, CROSS_VERSIONS,
                               "the ARB path tests for GL_ARB_shader_int64, which does not exist",
                               "it becomes GL_ARB_gpu_shader_int64"},
                              DIALECT_ARB | DIALECT_AMD,
                              "subgroupBallot(true).x"},
    [QUIRK_DOUBLE_OVERLOADS] =
        {{"double-overloads", CROSS, CROSS_VERSIONS,
          "fallbacks pass doubles to ARB and NV built-ins that take none",
          "those overloads are removed, and doubles avoided in subgroup ops"},
         DIALECTS_FALLBACK,
         "subgroupBroadcastFirst(i)"},
    [QUIRK_BOOL_OVERLOADS] = {{"bool-overloads", CROSS, CROSS_VERSIONS,
                               "fallbacks lack broadcasts of bools, and AllEqual of their vectors",
                               "the overloads are added"},
                              DIALECTS_FALLBACK,
                              "uint(subgroupBroadcastFirst(i < 3u))"},
    [QUIRK_FALLBACK_BARRIER] =
        {{"fallback-barrier", CROSS, CROSS_VERSIONS,
          "a subgroup barrier calls a memory barrier that has no fallback defined",
          "subgroup barriers are avoided"},
         DIALECTS_FALLBACK,
         "i; subgroupBarrier()"},
    [QUIRK_NV_VOTE_NAME] = {{"nv-vote-name", CROSS, CROSS_VERSIONS,
                             "NV votes test for GL_NV_gpu_shader_5, which does not exist",
                             "it becomes GL_NV_gpu_shader5"},
                            DIALECT_NV,
                            "uint(subgroupAny(i < 3u))"},
    [QUIRK_NV_BROADCAST] = {{"nv-broadcast", CROSS, CROSS_VERSIONS,
                             "NV broadcasts use GL_NV_shader_thread_group without enabling it",
                             "it is enabled"},
                            DIALECT_NV,
                            "subgroupBroadcastFirst(i)"},
    [QUIRK_NV_EXCLUSIVE_SCAN] =
        {{"nv-exclusive-scan", CROSS, "1.4.350",
          "NV exclusive scans call subgroupElect without the fallbacks that it needs",
          "an unused elect is put before each"},
         DIALECT_NV,
         "subgroupExclusiveAdd(i)"},
    [QUIRK_NV_WARP_ID] = {{"nv-warp-id", CROSS, CROSS_VERSIONS,
                           "SubgroupId and NumSubgroups count the warps of a processor, not those "
                           "of the workgroup",
                           "both built-ins are avoided"},
                          DIALECT_NV,
                          "gl_NumSubgroups"},
    [QUIRK_AMD_LITERAL] = {{"amd-literal", CROSS, CROSS_VERSIONS,
                            "AMD votes hold the literal 0ull, which GLSL lacks", "it becomes 0ul"},
                           DIALECT_AMD,
                           "uint(subgroupAny(i < 3u))"},
    [QUIRK_HLSL_HIGH_MASK] = {{"hlsl-high-mask", CROSS, CROSS_VERSIONS,
                               "the Ge and Gt masks have bits set past the subgroup's size",
                               "those bits are cleared where a mask is read"},
                              DIALECTS_HLSL,
                              "gl_SubgroupGeMask.w"},
    [QUIRK_HLSL_INCLUSIVE_PREFIX] = {{"hlsl-inclusive-prefix", "glslang", GLSLANG_VERSIONS,
                                      "WavePrefixSum and WavePrefixProduct become inclusive scans",
                                      "they are made exclusive in its output"},
                                     DIALECT_HLSL_GLSLANG,
                                     "subgroupExclusiveAdd(i)"},
    [QUIRK_HLSL_DUPLICATE_BUILTIN] =
        {{"hlsl-duplicate-builtin", "glslang", GLSLANG_VERSIONS,
          "WaveGetLaneIndex and WaveGetLaneCount declare a built-in once in each scope, which is "
          "invalid",
          "they are called through one function"},
         DIALECT_HLSL_GLSLANG,
         "0u; if (i < 3u) { words[i] = gl_SubgroupSize; } else { words[i] = ~gl_SubgroupSize; }"},
};

const QuirkInfo *quirk_info(Quirk quirk) {
    return &QUIRKS[quirk].info;
}

bool quirk_from_name(const char *name, Quirk *quirk) {
    for (Quirk candidate = 0; candidate < QUIRK_COUNT; candidate++) {
        if (strcmp(name, QUIRKS[candidate].info.name) == 0) {
            *quirk = candidate;
            return true;
        }
    }
    return false;
}

bool stage_uses_quirk(const StageCall *call, Quirk quirk) {
    return (QUIRKS[quirk].dialects & dialect_of(call)) != 0;
}

bool quirk_is_active(const StageCall *call, Quirk quirk) {
    return stage_uses_quirk(call, quirk) && !(call->settings->disabled_quirks & QUIRK_BIT(quirk));
}

enum {
    WITNESS_INVOCATIONS = 32
};

bool quirk_witness(Quirk quirk, Case *test) {
    char *text = text_format("#version 450\n"
                             "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
                             "#extension GL_KHR_shader_subgroup_ballot : require\n"
                             "#extension GL_KHR_shader_subgroup_vote : require\n"
                             "#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require\n"
                             "#extension GL_EXT_shader_subgroup_extended_types_int64 : require\n"
                             "#extension GL_EXT_subgroup_uniform_control_flow : require\n"
                             "layout(local_size_x = %d) in;\n"
                             "layout(binding = 0) buffer Output { uint words[]; };\n"
                             "#define i gl_LocalInvocationIndex\n"
                             "void main() %s { words[i] = %s; }\n",
                             WITNESS_INVOCATIONS,
                             quirk == QUIRK_DROPPED_MODE ? "[[subgroup_uniform_control_flow]]" : "",
                             QUIRKS[quirk].witness);
    *test = (Case){.groups = {1, 1, 1}};
    Error error;
    bool ok = source_compile(LANGUAGE_GLSL, text, NULL, &test->spirv, &error);
    if (ok) {
        VEC_PUSH(&test->buffers, buffer_zeroed(0, WITNESS_INVOCATIONS));
    }
    free(text);
    return ok;
}
