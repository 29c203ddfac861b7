#include "triage/explain.h"

#include "base/json.h"
#include "triage/blamed.h"
#include "triage/describe.h"
#include "triage/identity/route_cure.h"

static char *unless_empty(char *text) {
    if (*text) {
        return text;
    }
    free(text);
    return NULL;
}

static char *explain_group_op(const FaultSite *site, const char *name) {
    const Trigger *trigger = &site->trigger;
    if (trigger->breadth == BREADTH_ANY) {
        return text_format("It shows at %s, but other subgroup ops fail in that place too.", name);
    }
    return text_format(
        "%s %s.%s", trigger_blames_op(trigger) ? "The failure needs" : "It shows at", name,
        trigger->breadth == BREADTH_FAMILY ? " Other ops of its kind fail too." : "");
}

char *explain_site(const FaultSite *site) {
    char *name = fault_site_name(site);
    char *text = NULL;
    switch (site->kind) {
    case SITE_NONE:
        break;
    case SITE_FED:
        text = text_format("The first instruction to go wrong is %s: the shader passes when its "
                           "right results are loaded from a buffer instead.",
                           name);
        break;
    case SITE_GROUP_OP:
        text = explain_group_op(site, name);
        break;
    case SITE_NEEDED:
        text = site->earlier[0] ? text_format("The fault lies in one of these: %s.", name)
                                : text_format("The failure needs %s.", name);
        break;
    case SITE_AFTER_LOOP:
        text = text_format("The result of %s is made in a loop and used after it.", name);
        break;
    case SITE_STORED:
        text = text_format("The first wrong word is the result of %s.", name);
        break;
    case SITE_LOST_STORE:
        text = text_copy("The first wrong word lacks the constant that is stored to it last.");
        break;
    case SITE_STRAY_STORE:
        text = text_copy("The first wrong word is one that the shader should not write.");
        break;
    }
    free(name);
    return text;
}

const QuirkInfo *explain_quirk(const Finding *finding) {
    Quirk quirk;
    return route_cure_quirk(json_text_or_empty(finding->hints, "route_cure"), &quirk)
               ? quirk_info(quirk)
               : NULL;
}

char *explain_cure_list(const Finding *finding) {
    static const char *const WORDS[CURE_COUNT] = {
        [CURE_STANDARD_OPS] = "using the OpGroupNonUniform ops instead",
        [CURE_WORD_INDEX] = "a 32-bit lane index",
        [CURE_NO_VARIABLES] = "loading its variables' values from a buffer",
        [CURE_EMPTY_BLOCKS] = "an empty block in each arm of its branches",
        [CURE_STORED_RESULTS] = "storing the op's result at once",
        [CURE_OPAQUE_OPERANDS] = "passing the op's operand through memory",
        [CURE_NO_DEMOTE] = "removing the demote",
        [CURE_NO_TERMINATION] = "returning instead of terminating",
        [CURE_FULL_COVERAGE] = "one triangle that covers the target and so needs no helpers",
    };
    Trigger trigger = {0};
    trigger_from_json(finding->hints, &trigger);
    // These two cures are stored as a breadth.
    trigger.cures |= trigger.breadth == BREADTH_LEGACY  ? CURE_BIT(CURE_STANDARD_OPS)
                     : trigger.breadth == BREADTH_INDEX ? CURE_BIT(CURE_WORD_INDEX)
                                                        : 0;
    TextStream text;
    text_open(&text);
    const char *separator = "";
    const char *route_cure = json_text_at(finding->hints, "route_cure");
    if (route_cure && !explain_quirk(finding)) {
        fputs(route_cure, text.file);
        separator = ", or by ";
    }
    for (Cure cure = 0; cure < CURE_COUNT; cure++) {
        if (trigger.cures & CURE_BIT(cure)) {
            fprintf(text.file, "%s%s", separator, WORDS[cure]);
            separator = ", or by ";
        }
    }
    return unless_empty(text_close(&text));
}

char *explain_cures(const Finding *finding, const Repro *repro) {
    char *list = explain_cure_list(finding);
    const QuirkInfo *quirk = explain_quirk(finding);
    const char *lowered = describe_lowered(repro);
    TextStream text;
    text_open(&text);
    if (list) {
        fprintf(text.file, "It is cured by %s.", list);
    } else if (quirk) {
        fprintf(text.file, "It passes when %s.", quirk->workaround);
    }
    fprintf(text.file, "%s%s", lowered && (list || quirk) ? " " : "", lowered ? lowered : "");
    free(list);
    return unless_empty(text_close(&text));
}

char *explain_cause(const Finding *finding) {
    const QuirkInfo *quirk = explain_quirk(finding);
    return finding->cause || !quirk ? text_copy(finding->cause) : text_format("%s.", quirk->defect);
}

const char *explain_bad_output(const Finding *finding, const Repro *repro) {
    const Artefact *output = finding->verdict == VERDICT_REJECTED ? blamed_output(repro) : NULL;
    if (!output) {
        return NULL;
    }
    bool compiles = repro->translation.spirv.count > 0;
    switch (output->language) {
    case LANGUAGE_SPIRV:
        return spirv_validate(&repro->translation.spirv, &(Error){0}) ? "writes unfit SPIR-V"
                                                                      : "writes invalid SPIR-V";
    case LANGUAGE_GLSL:
    case LANGUAGE_OPENGL_GLSL:
        return compiles ? "writes wrong GLSL" : "writes GLSL that does not compile";
    case LANGUAGE_HLSL:
        return compiles ? "writes wrong HLSL" : "writes HLSL that does not compile";
    default:
        return "writes bad output";
    }
}
