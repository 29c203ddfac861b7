#include "backends/stages/dialect.h"
#include "program/source.h"

#define CROSS "spirv-cross"
#define CROSS_VERSIONS "1.3.239 to 1.4.350"
#define HLSL_VERSIONS "1.3.239 to 1.4.357"
#define DXC_VERSIONS "1.9"
#define VKD3D_VERSIONS "2.1"
#define GLSLANG_VERSIONS "12.0.0 to 16.6.0"

static const struct {
    QuirkInfo info;
    Dialect dialects;
    // The case that shows the defect: GLSL that follows `words[i] =`, where `i` is the invocation's
    // index. It may read `more`, a second buffer, and use `word`, which is shared.
    const char *expression;
    Reconvergence mode; // of that case
    bool is_signed; // its < and atomicMin are signed on unsigned operands, which GLSL cannot say
    uint32_t invocations; // 0: CASE_INVOCATIONS
    ShaderStage stage;
} QUIRKS[QUIRK_COUNT] = {
    [QUIRK_SUNK_OP] = {{"sunk-op", CROSS, CROSS_VERSIONS,
                        "a subgroup op is moved into one arm of ?:, && or ||",
                        "such an operand passes through a variable first"},
                       DIALECTS_ALL & ~DIALECT_HLSL_GLSLANG,
                       .expression = "mix(subgroupBroadcastFirst(i), 0u, i < 3u)"},
    [QUIRK_DROPPED_MODE] = {{"dropped-mode", CROSS, CROSS_VERSIONS,
                             "both reconvergence modes are dropped without a word",
                             "the output is judged by core rules"},
                            DIALECT_VULKAN,
                            .expression = "subgroupBallot(true).x",
                            .mode = MODE_SUBGROUP_UNIFORM},
    [QUIRK_EXTENDED_TYPES] = {{"extended-types", CROSS, CROSS_VERSIONS,
                               "#extension lines for subgroup ops on 8-, 16- and 64-bit types are "
                               "missing; in 1.4.350, only for AllEqual",
                               "they are added"},
                              DIALECT_VULKAN,
                              .expression = "uint(subgroupAllEqual(uint64_t(i)))"},
    [QUIRK_ARB_INT64_NAME] = {{"arb-int64-name", CROSS, CROSS_VERSIONS,
                               "the ARB path tests for GL_ARB_shader_int64, which does not exist",
                               "it becomes GL_ARB_gpu_shader_int64"},
                              DIALECT_ARB | DIALECT_AMD,
                              .expression = "subgroupBallot(true).x"},
    [QUIRK_DOUBLE_OVERLOADS] =
        {{"double-overloads", CROSS, CROSS_VERSIONS,
          "fallbacks pass doubles to ARB and NV built-ins that take none",
          "those overloads are removed, and doubles avoided in subgroup ops"},
         DIALECTS_FALLBACK,
         .expression = "subgroupBroadcastFirst(i)"},
    [QUIRK_BOOL_OVERLOADS] = {{"bool-overloads", CROSS, CROSS_VERSIONS,
                               "fallbacks lack broadcasts of bools, and AllEqual of their vectors",
                               "the overloads are added"},
                              DIALECTS_FALLBACK,
                              .expression = "uint(subgroupBroadcastFirst(i < 3u))"},
    [QUIRK_FALLBACK_BARRIER] =
        {{"fallback-barrier", CROSS, CROSS_VERSIONS,
          "a subgroup barrier calls a memory barrier that has no fallback defined",
          "subgroup barriers are avoided"},
         DIALECTS_FALLBACK,
         .expression = "i; subgroupBarrier()"},
    [QUIRK_NV_VOTE_NAME] = {{"nv-vote-name", CROSS, CROSS_VERSIONS,
                             "NV votes test for GL_NV_gpu_shader_5, which does not exist",
                             "it becomes GL_NV_gpu_shader5"},
                            DIALECT_NV,
                            .expression = "uint(subgroupAny(i < 3u))"},
    [QUIRK_NV_BROADCAST] = {{"nv-broadcast", CROSS, CROSS_VERSIONS,
                             "NV broadcasts use GL_NV_shader_thread_group without enabling it",
                             "it is enabled"},
                            DIALECT_NV,
                            .expression = "subgroupBroadcastFirst(i)"},
    [QUIRK_NV_EXCLUSIVE_SCAN] =
        {{"nv-exclusive-scan", CROSS, "1.4.350",
          "NV exclusive scans call subgroupElect without the fallbacks that it needs",
          "an unused elect is put before each"},
         DIALECT_NV,
         .expression = "subgroupExclusiveAdd(i)"},
    [QUIRK_NV_WARP_ID] = {{"nv-warp-id", CROSS, CROSS_VERSIONS,
                           "SubgroupId and NumSubgroups count the warps of a processor, not those "
                           "of the workgroup",
                           "both built-ins are avoided"},
                          DIALECT_NV,
                          .expression = "gl_NumSubgroups"},
    [QUIRK_AMD_LITERAL] = {{"amd-literal", CROSS, CROSS_VERSIONS,
                            "AMD votes hold the literal 0ull, which GLSL lacks", "it becomes 0ul"},
                           DIALECT_AMD,
                           .expression = "uint(subgroupAny(i < 3u))"},
    [QUIRK_HLSL_HIGH_MASK] = {{"hlsl-high-mask", CROSS, CROSS_VERSIONS,
                               "the Ge and Gt masks have bits set past the subgroup's size",
                               "those bits are cleared where a mask is read"},
                              DIALECTS_HLSL,
                              .expression = "gl_SubgroupGeMask.w"},
    [QUIRK_HLSL_INCLUSIVE_PREFIX] = {{"hlsl-inclusive-prefix", "glslang", GLSLANG_VERSIONS,
                                      "WavePrefixSum and WavePrefixProduct become inclusive scans",
                                      "they are made exclusive in its output"},
                                     DIALECT_HLSL_GLSLANG,
                                     .expression = "subgroupExclusiveAdd(i)"},
    [QUIRK_HLSL_DUPLICATE_BUILTIN] =
        {{"hlsl-duplicate-builtin", "glslang", GLSLANG_VERSIONS,
          "WaveGetLaneIndex and WaveGetLaneCount declare a built-in once in each scope, which is "
          "invalid",
          "they are called through one function"},
         DIALECT_HLSL_GLSLANG,
         .expression = "0u; if (i < 3u) { words[i] = gl_SubgroupSize; } else { words[i] = "
                       "~gl_SubgroupSize; }"},
    [QUIRK_HLSL_FLAT_BUILTIN] =
        {{"hlsl-flat-builtin", "glslang", GLSLANG_VERSIONS,
          "in a pixel shader, the built-ins of WaveGetLaneIndex and WaveGetLaneCount lack Flat, "
          "which is invalid",
          "it is added to its output"},
         DIALECT_HLSL_GLSLANG,
         .expression = "gl_SubgroupSize",
         .stage = SHADER_FRAGMENT},
    [QUIRK_FORWARDED_EXPRESSION] =
        {{"forwarded-expression", CROSS, HLSL_VERSIONS,
          "an expression that is put into another reads a variable after a later store",
          "every value gets a temporary (--force-temporary)"},
         DIALECTS_DXC,
         .expression = "i; uint at = i; words[i] = words[at] + (at = 0u)"},
    [QUIRK_COPIED_CONTINUE] =
        {{"copied-continue", CROSS, HLSL_VERSIONS,
          "a continue block is written out at each `continue`, which splits its lanes",
          "one with a subgroup op, a call or an atomic moves to the end of the body"},
         DIALECTS_DXC,
         .expression = "0u; for (uint n = 0u; n == 0u; n = subgroupAdd(1u), words[i] = n) {"
                       " if (i < 3u) { continue; } }",
         .mode = MODE_MAXIMAL},
    [QUIRK_HLSL_NARROW_INTEGERS] = {{"hlsl-narrow-integers", CROSS, HLSL_VERSIONS,
                                     "16-bit constants are written as 32-bit literals, and casts "
                                     "between int16_t and uint16_t are left out",
                                     "such values pass through a variable"},
                                    DIALECTS_DXC,
                                    .expression = "uint(uint16_t(i) < 32769us)",
                                    .is_signed = true},
    [QUIRK_HLSL_VECTOR_ALL_EQUAL] =
        {{"hlsl-vector-all-equal", CROSS, HLSL_VERSIONS,
          "WaveActiveAllEqual's vector of answers is used as one bool, so only the first counts",
          "each component gets its own"},
         DIALECTS_DXC,
         .expression = "uint(subgroupAllEqual(uvec2(7u, i)))"},
    [QUIRK_HLSL_WIDE_VECTOR] = {{"hlsl-wide-vector", CROSS, "1.3.239",
                                 "vectors of 64-bit integers have GLSL's names", "they get HLSL's"},
                                DIALECTS_DXC,
                                .expression = "uint(subgroupMax(u64vec2(i)).y)"},
    [QUIRK_HLSL_BITWISE_TYPES] =
        {{"hlsl-bitwise-types", CROSS, HLSL_VERSIONS,
          "WaveActiveBitAnd and its kin get signed or 16-bit integers, which they do not take",
          "the operand is converted"},
         DIALECTS_DXC,
         .expression = "uint(subgroupOr(int(i)))"},
    [QUIRK_HLSL_CARRY] = {{"hlsl-carry", CROSS, HLSL_VERSIONS,
                           "carries and high products call GLSL's functions",
                           "they are built from plain arithmetic"},
                          DIALECTS_DXC,
                          .expression =
                              "0u; uint carry; words[i] = uaddCarry(i, ~0u, carry) + carry"},
    [QUIRK_HLSL_ATOMIC_STORE] =
        {{"hlsl-atomic-store", CROSS, HLSL_VERSIONS,
          "two atomic stores through one pointer share a variable that only the first one declares",
          "they become exchanges"},
         DIALECTS_DXC,
         .expression = "i; if (i < 3u) { atomicStore(word, 1u, gl_ScopeWorkgroup, 0, 0); }"
                       " atomicStore(word, 1u, gl_ScopeWorkgroup, 0, 0)"},
    [QUIRK_HLSL_ATOMIC_SIGN] = {{"hlsl-atomic-sign", CROSS, HLSL_VERSIONS,
                                 "a signed atomic minimum or maximum of a uint is unsigned",
                                 "in a buffer, its operand is declared as an int"},
                                DIALECTS_DXC,
                                .expression = "0u; atomicMin(words[i], ~i)",
                                .is_signed = true},
    [QUIRK_HLSL_BITCAST] = {{"hlsl-bitcast", CROSS, HLSL_VERSIONS,
                             "bitcasts between widths are left out", "they are built from shifts"},
                            DIALECTS_DXC,
                            .expression = "uint(pack64(ivec2(i, 1)) >> 32)"},
    [QUIRK_DERIVATIVE_GROUPS] =
        {{"derivative-groups", "dxc", DXC_VERSIONS,
          "a quad op brings a derivative group mode, even to a workgroup that cannot have one",
          "DXC does not validate, and the mode is dropped from its output"},
         DIALECT_HLSL_DXC,
         .expression = "subgroupQuadBroadcast(i & 0u, 0u)",
         .invocations = 5},
    [QUIRK_REPEATED_STRIDE] = {{"repeated-stride", "vkd3d", VKD3D_VERSIONS,
                                "ArrayStride is repeated for each buffer, which is invalid",
                                "the repeats are dropped from its output"},
                               DIALECT_VKD3D,
                               .expression = "more[i]"},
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

bool quirk_is_in_force(const StageCall *call, Quirk quirk) {
    return !stage_uses_quirk(call, quirk) || quirk_is_active(call, quirk);
}

enum {
    CASE_INVOCATIONS = 32
};

static void make_signed(Words *spirv) {
    Module *module = module_read(spirv, &(Error){0});
    FOR_EACH_MODULE_INST (inst, module) {
        inst->op = inst->op == SpvOpULessThan    ? SpvOpSLessThan
                   : inst->op == SpvOpAtomicUMin ? SpvOpAtomicSMin
                                                 : inst->op;
    }
    VEC_FREE(spirv);
    *spirv = module_write(module);
    module_free(module);
}

bool quirk_case(Quirk quirk, Case *test) {
    static const char *const MODES[MODE_COUNT][2] = {
        {"", ""},
        {"#extension GL_EXT_subgroup_uniform_control_flow : require\n",
         "[[subgroup_uniform_control_flow]]"},
        {"#extension GL_EXT_maximal_reconvergence : require\n", "[[maximally_reconverges]]"},
    };
    const char *body = QUIRKS[quirk].expression;
    const char *const *mode = MODES[QUIRKS[quirk].mode];
    uint32_t invocations = QUIRKS[quirk].invocations;
    bool has_input = strstr(body, "more[") != NULL;
    bool drawn = QUIRKS[quirk].stage == SHADER_FRAGMENT;
    char *launch = drawn ? text_copy("#define i uint(gl_FragCoord.x)")
                         : text_format("layout(local_size_x = %u) in;\n"
                                       "#define i gl_LocalInvocationIndex",
                                       invocations ? invocations : CASE_INVOCATIONS);
    char *text = text_format(
        "#version 450\n"
        "#extension GL_KHR_shader_subgroup_arithmetic : require\n"
        "#extension GL_KHR_shader_subgroup_ballot : require\n"
        "#extension GL_KHR_shader_subgroup_quad : require\n"
        "#extension GL_KHR_shader_subgroup_vote : require\n"
        "#extension GL_KHR_memory_scope_semantics : require\n"
        "#extension GL_EXT_shader_explicit_arithmetic_types : require\n"
        "#extension GL_EXT_shader_subgroup_extended_types_int16 : require\n"
        "#extension GL_EXT_shader_subgroup_extended_types_int64 : require\n"
        "%s%s\n"
        "layout(binding = 0) buffer Output { uint words[]; };\n"
        "%s%s"
        "void main() %s { words[i] = %s; }\n",
        mode[0], launch, has_input ? "layout(binding = 1) buffer Input { uint more[]; };\n" : "",
        strstr(body, "(word,") ? "shared uint word;\n" : "", mode[1], body);
    *test = (Case){.groups = {1, 1, 1}};
    if (drawn) {
        test->draw = (Draw){.width = CASE_INVOCATIONS, .height = 1};
        draw_add_triangle(&test->draw, (DrawPoint[3]){0});
        draw_cover(&test->draw);
    }
    Error error;
    bool ok = source_compile(LANGUAGE_GLSL, text, &(SourceOptions){.fragment = drawn}, &test->spirv,
                             &error);
    if (ok && QUIRKS[quirk].is_signed) {
        make_signed(&test->spirv);
    }
    for (uint32_t binding = 0; ok && binding <= has_input; binding++) {
        VEC_PUSH(&test->buffers, buffer_zeroed(binding, CASE_INVOCATIONS));
    }
    free(text);
    free(launch);
    return ok;
}
