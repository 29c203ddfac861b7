// The rules for a component that reads GLSL or HLSL, by the names that its source uses.
#include "triage/blamed.h"
#include "triage/export/bundle.h"
#include "triage/export/specs.h"
#include "triage/identity/trigger.h"
#include "triage/quote/quote.h"
#include "triage/reduce/inspect.h"

#include <ctype.h>
#include <fnmatch.h>

#define KHR LINK("GL_KHR_shader_subgroup", SPEC_GLSL_EXTENSIONS "khr/GL_KHR_shader_subgroup.txt")
#define OPENGL(vendor, name) \
    LINK("GL_" vendor "_" name, SPEC_OPENGL_EXTENSIONS vendor "/" vendor "_" name ".txt")
#define GLSL(section) LINK("GLSL 4.60", SPEC_GLSL) ", " section
#define WAVES LINK("HLSL, Wave Intrinsics", SPEC_HLSL_WAVES)

#define FIRST "gives the value of the lowest active lane"
#define READ "gives the value of the lane that it names"
#define BALLOT "has a bit set for just those active lanes whose argument is true"
#define VOTE "is decided by the arguments of the active lanes alone"
#define ALL_EQUAL "is true if the value is the same in all active lanes"
#define ELECT "is true in the lowest active lane and false in the others"
#define REDUCE "combines the values of all active lanes"
#define EXCLUSIVE "combines the values of the active lanes below this one, without its own"
#define BARRIER "waits for the whole workgroup, and no access to shared memory may move across it"

enum {
    MOST_NAMES = 6
};

typedef struct {
    const char *pattern; // as for fnmatch, with FNM_EXTMATCH; the first that fits counts
    const char *rule;
    const char *source;
} SourceRule;

static const SourceRule RULES[] = {
    {"subgroupElect", ELECT, KHR},
    {"subgroupAllEqual", ALL_EQUAL ", in every component", KHR},
    {"subgroup@(All|Any)", VOTE, KHR},
    {"subgroupBallot", BALLOT, KHR},
    {"subgroupBroadcastFirst", FIRST, KHR},
    {"subgroup@(Broadcast|Shuffle*|Quad*)", READ, KHR},
    {"subgroupInclusive*", "combines the values of the active lanes up to this one", KHR},
    {"subgroupExclusive*", EXCLUSIVE, KHR},
    {"subgroupClustered*", REDUCE " in this lane's aligned cluster", KHR},
    {"subgroup@(Add|Mul|Min|Max|And|Or|Xor)", REDUCE, KHR},
    {"subgroupBarrier", "waits only for the active lanes of the subgroup", KHR},
    {"gl_NumSubgroups", "is the number of subgroups in the workgroup", KHR},
    {"gl_Subgroup??Mask", "has the bits of the lanes that compare so with this one", KHR},
    {"ballotARB", BALLOT, OPENGL("ARB", "shader_ballot")},
    {"readFirstInvocationARB", FIRST, OPENGL("ARB", "shader_ballot")},
    {"readInvocationARB", READ, OPENGL("ARB", "shader_ballot")},
    {"@(any|all)Invocation*ARB", VOTE, OPENGL("ARB", "shader_group_vote")},
    {"ballotAMD", BALLOT, OPENGL("AMD", "gcn_shader")},
    {"ballotThreadNV", BALLOT, OPENGL("NV", "shader_thread_group")},
    {"shuffle*NV", READ, OPENGL("NV", "shader_thread_shuffle")},
    {"barrier", BARRIER, GLSL("Shader Invocation Control Functions")},
    {"WaveIsFirstLane", ELECT, WAVES},
    {"WaveActiveAllEqual", ALL_EQUAL, WAVES},
    {"WaveActive@(Any|All)True", VOTE, WAVES},
    {"WaveActiveBallot", BALLOT, WAVES},
    {"WaveReadLaneFirst", FIRST, WAVES},
    {"@(WaveReadLaneAt|QuadRead*)", READ, WAVES},
    {"WavePrefix*", EXCLUSIVE, WAVES},
    {"WaveActive*", REDUCE, WAVES},
    {"*BarrierWithGroupSync", BARRIER, LINK("HLSL", SPEC_HLSL)},
};

static const char *float_remark(const char *name, SpecialFloats floats) {
    if (strcmp(name, "subgroupAllEqual") == 0 && floats.negative_zero) {
        return "; as numbers, -0.0 and +0.0 are equal";
    }
    return floats.nan && fnmatch("subgroup*@(Min|Max)", name, FNM_EXTMATCH) == 0
               ? "; of a NaN and a number, it takes the number"
               : "";
}

// Where the text defines the name itself, as a fallback, the rule is that of what it calls.
static bool is_defined_at(const char *text, const char *name) {
    const char *line = name;
    while (line > text && line[-1] != '\n') {
        line--;
    }
    return memchr(line, ' ', (size_t)(name - line)) == name - 1 && *line != ' ';
}

static size_t print_named_rules(FILE *out, const char *text, SpecialFloats floats) {
    json_t *seen = json_object();
    size_t count = 0;
    for (const char *at = text; *at;) {
        size_t length = 0;
        while (isalnum((unsigned char)at[length]) || at[length] == '_') {
            length++;
        }
        char *name = text_format("%.*s", (int)length, at);
        bool cites = count < MOST_NAMES && length > 0 && !json_object_get(seen, name) &&
                     !is_defined_at(text, at);
        for (size_t i = 0; cites && i < COUNT_OF(RULES); i++) {
            if (fnmatch(RULES[i].pattern, name, FNM_EXTMATCH) == 0) {
                fprintf(out, "- `%s` %s%s (%s).\n", name, RULES[i].rule, float_remark(name, floats),
                        RULES[i].source);
                count++;
                break;
            }
        }
        json_object_set_new(seen, name, json_true());
        free(name);
        at += MAX(length, 1);
    }
    json_decref(seen);
    return count;
}

void print_source_rules(FILE *out, const Bundle *bundle, SpecialFloats floats) {
    const Artefact *source = blamed_source(bundle->repro);
    bool hlsl = source->language == LANGUAGE_HLSL;
    char *text = source_shorten(artefact_text(source), blamed_path(bundle->repro));
    size_t named = print_named_rules(out, text, floats);
    free(text);
    Trigger trigger = trigger_read(bundle->module);
    bool branches = inspect_has_op(bundle->module, SpvOpLoopMerge) ||
                    inspect_has_op(bundle->module, SpvOpSelectionMerge);
    if (trigger.breadth != BREADTH_NO_OP && branches) {
        fputs(
            hlsl ? "- The active lanes are those that the source's own control flow brings to the "
                   "call together; a compiler may not change them (" LINK(
                       "HLSL", SPEC_HLSL) ", Intro.Model.Restrictions).\n"
                 : "- Lanes that take the same path through a branch or a loop are active together "
                   "there (" KHR ", Subgroup), and uniform control flow resumes after it (" GLSL(
                       "Uniform and Non-Uniform Control Flow") ").\n",
            out);
    }
    if (trigger.enclosure == ENCLOSURE_AFTER_LOOP) {
        fputs("- After a loop, each invocation's variables hold what its own last iteration gave "
              "them.\n",
              out);
    }
    if (named == 0) {
        fprintf(out, "- The expected values follow from the operators and functions of %s.\n",
                hlsl ? LINK("HLSL", SPEC_HLSL) : LINK("GLSL 4.60", SPEC_GLSL));
    }
}
