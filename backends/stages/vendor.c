// The built-ins of OpenGL's older subgroup extensions, written from their specs on KHR ops. They
// are macros where they can be: an op inside a shared function has a less certain tangle.
#include "backends/stages/dialect.h"

static const char COMMON[] =
    "#extension GL_KHR_shader_subgroup_ballot : require\n"
    "#extension GL_KHR_shader_subgroup_shuffle : require\n"
    "#extension GL_KHR_shader_subgroup_vote : require\n"
    "#define EACH_WORD_TYPE(X) X(int) X(ivec2) X(ivec3) X(ivec4) X(uint) X(uvec2) X(uvec3) X(uvec4)"
    " X(float) X(vec2) X(vec3) X(vec4)\n";

// Reads take 32-bit types only; passing the value through a function says so to the compiler.
static const char ARB_SHADER_BALLOT[] =
    "#ifdef ENABLED_GL_ARB_shader_ballot\n"
    "#define gl_SubGroupSizeARB gl_SubgroupSize\n"
    "#define gl_SubGroupInvocationARB gl_SubgroupInvocationID\n"
    "#define FROM_LANE(bits) (bits << (gl_SubgroupInvocationID & 63u))\n"
    "#define gl_SubGroupEqMaskARB FROM_LANE(1ul)\n"
    "#define gl_SubGroupGeMaskARB FROM_LANE(~0ul)\n"
    "#define gl_SubGroupGtMaskARB FROM_LANE(~1ul)\n"
    "#define gl_SubGroupLeMaskARB (~gl_SubGroupGtMaskARB)\n"
    "#define gl_SubGroupLtMaskARB (~gl_SubGroupGeMaskARB)\n"
    "#define ballotARB(value) packUint2x32(subgroupBallot(value).xy)\n"
    "#define OPERAND(T) T operandOfReadInvocationARB(T value) { return value; }\n"
    "EACH_WORD_TYPE(OPERAND)\n"
    "#define readInvocationARB(value, id) subgroupShuffle(operandOfReadInvocationARB(value), id)\n"
    "#define readFirstInvocationARB(value) "
    "subgroupBroadcastFirst(operandOfReadInvocationARB(value))\n"
    "#endif\n";

// Both specs also permit groups of one, which no driver with ballots has.
static const char VOTES[] = "#ifdef ENABLED_GL_ARB_shader_group_vote\n"
                            "#define allInvocationsARB subgroupAll\n"
                            "#define anyInvocationARB subgroupAny\n"
                            "#define allInvocationsEqualARB subgroupAllEqual\n"
                            "#endif\n"
                            "#ifdef ENABLED_GL_NV_gpu_shader5\n"
                            "#define allThreadsNV subgroupAll\n"
                            "#define anyThreadNV subgroupAny\n"
                            "#define allThreadsEqualNV subgroupAllEqual\n"
                            "#endif\n";

static const char AMD_GCN_SHADER[] =
    "#ifdef ENABLED_GL_AMD_gpu_shader_int64\n"
    "#extension GL_ARB_gpu_shader_int64 : require\n"
    "#endif\n"
    "#ifdef ENABLED_GL_AMD_gcn_shader\n"
    "#define gl_SIMDGroupSizeAMD int(gl_SubgroupSize)\n"
    "#define ballotAMD(value) packUint2x32(subgroupBallot(value).xy)\n"
    "#endif\n";

// A warp's id is its place on the processor, and the count is of all places there. The values here
// are one choice that the spec permits.
static const char NV_SHADER_THREAD_GROUP[] =
    "#ifdef ENABLED_GL_NV_shader_thread_group\n"
    "#define gl_WarpSizeNV gl_SubgroupSize\n"
    "#define gl_WarpIDNV gl_SubgroupID\n"
    "#define gl_WarpsPerSMNV 64u\n"
    "#define gl_ThreadInWarpNV gl_SubgroupInvocationID\n"
    "#define gl_ThreadEqMaskNV gl_SubgroupEqMask.x\n"
    "#define gl_ThreadGeMaskNV gl_SubgroupGeMask.x\n"
    "#define gl_ThreadGtMaskNV gl_SubgroupGtMask.x\n"
    "#define gl_ThreadLeMaskNV gl_SubgroupLeMask.x\n"
    "#define gl_ThreadLtMaskNV gl_SubgroupLtMask.x\n"
    "#define ballotThreadNV(value) subgroupBallot(value).x\n"
    "#endif\n";

// NV_shader_thread_shuffle: an index has 5 bits, lanes read within segments of `width`, and a lane
// whose source is out of range keeps its own value.
static const char NV_SHUFFLE[] =
    "#ifdef ENABLED_GL_NV_shader_thread_shuffle\n"
    "#define SHUFFLE(T) T NAME(T data, uint index, uint width, out bool valid) {"
    " uint lane = gl_SubgroupInvocationID & (width - 1u); uint source = SOURCE (index & 31u);"
    " valid = source < width;"
    " return subgroupShuffle(data, gl_SubgroupInvocationID - lane + (valid ? source : lane)); }"
    " T NAME(T data, uint index, uint width) { bool valid; return NAME(data, index, width, valid); "
    "}\n"
    "EACH_WORD_TYPE(SHUFFLE)\n"
    "#endif\n"
    "#undef NAME\n"
    "#undef SOURCE\n";

void write_vendor_builtins(FILE *file, const char *text) {
    fprintf(file, "%s%s%s%s%s", COMMON, ARB_SHADER_BALLOT, VOTES, AMD_GCN_SHADER,
            NV_SHADER_THREAD_GROUP);
    static const char *const SHUFFLES[][2] = {
        {"shuffleNV", ""}, {"shuffleUpNV", "lane -"}, {"shuffleXorNV", "lane ^"}};
    for (size_t i = 0; i < COUNT_OF(SHUFFLES); i++) {
        if (strstr(text, SHUFFLES[i][0])) {
            fprintf(file, "#define NAME %s\n#define SOURCE %s\n%s", SHUFFLES[i][0], SHUFFLES[i][1],
                    NV_SHUFFLE);
        }
    }
}
