// The rules that a report cites, in our own words: only those that bear on its shader.
#include "program/launch.h"
#include "triage/blamed.h"
#include "triage/export/bundle.h"
#include "triage/export/specs.h"
#include "triage/fault_site.h"
#include "triage/reduce/inspect.h"

#include <math.h>

#define BUILT_INS LINK("Vulkan, Built-In Variables", SPEC_VULKAN "#interfaces-builtin-variables")
#define CONTROL_FLOW LINK("SPIR-V, Control Flow", SPEC_SPIRV "#_control_flow")
#define HELPERS LINK("Vulkan, Helper Invocations", SPEC_VULKAN "#shaders-helper-invocations")
#define AMD_BALLOT LINK("SPV_AMD_shader_ballot", SPEC_SPIRV_AMD "SPV_AMD_shader_ballot.html")
#define EXTENSION(name) LINK(name, SPEC_SPIRV_KHR name ".html")

enum {
    MOST_OPS = 6, // beyond these, the shader has not been reduced and no one op is the subject
};

static const char *read_rule(GroupOp op) {
    switch (op) {
    case GROUP_SHUFFLE_XOR:
        return "gives the value of the lane whose id is this lane's xor the mask";
    case GROUP_SHUFFLE_UP:
        return "gives the value of the lane whose id is this lane's minus the delta";
    case GROUP_SHUFFLE_DOWN:
        return "gives the value of the lane whose id is this lane's plus the delta";
    case GROUP_QUAD_BROADCAST:
        return "gives the value of the lane with that index in this lane's quad";
    case GROUP_QUAD_SWAP:
        return "gives the value of the lane whose id is this lane's xor 1, 2 or 3, by direction";
    case GROUP_ROTATE:
        return "gives the value of the lane delta places on, wrapping within the cluster or "
               "subgroup";
    default:
        return "gives the value of the lane that its index names";
    }
}

static const char *form_rule(GroupForm form) {
    static const char *const rules[FORM_COUNT] = {
        [FORM_PLAIN] = "with `Reduce` combines the values of all lanes in the tangle",
        [FORM_INCLUSIVE] =
            "with `InclusiveScan` combines the values of the tangle's lanes up to this one",
        [FORM_EXCLUSIVE] = "with `ExclusiveScan` combines the values of the tangle's lanes below "
                           "this one, and gives the identity where there are none",
        [FORM_CLUSTERED] = "with `ClusteredReduce` combines the values of the tangle's lanes in "
                           "this lane's aligned cluster",
    };
    return rules[form] ? rules[form]
                       : "with a partition combines only the lanes of the tangle that this lane's "
                         "mask names";
}

static const char *call_rule(const GroupCall *call) {
    static const char *const rules[] = {
        [SHAPE_ELECT] = "is true in the tangle's lowest lane and false in the others",
        [SHAPE_VOTE] = "is decided by the predicates of the lanes in the tangle alone",
        [SHAPE_ALL_EQUAL] = "is true if the value is the same in all lanes of the tangle",
        [SHAPE_BALLOT] = "has a bit set for just those lanes of the tangle whose predicate is true",
        [SHAPE_INVERSE_BALLOT] = "gives this lane's bit of the mask",
        [SHAPE_BIT_EXTRACT] = "gives the bit of the mask at the index",
        [SHAPE_BIT_COUNT] = "counts the bits of this lane's own mask, for a scan up to its own",
        [SHAPE_BIT_FIND] =
            "finds a set bit in this lane's own mask, among those that stand for a lane",
        [SHAPE_READ_FIRST] = "gives the value of the lowest lane in the tangle",
        [SHAPE_PARTITION] = "gives the mask of the tangle's lanes whose value equals this lane's",
        [SHAPE_BARRIER] = "of `Subgroup` scope waits only for the other lanes of the tangle",
        [SHAPE_SWIZZLE] = "takes any scalar or vector, and reads 0 from a lane outside the tangle",
        [SHAPE_WRITE] = "takes any scalar or vector, and changes it only in the lane that it names",
    };
    OpShape shape = group_op_info(call->op)->shape;
    return shape == SHAPE_READ         ? read_rule(call->op)
           : shape == SHAPE_ARITHMETIC ? form_rule(call->form)
                                       : rules[shape];
}

static SpecialFloats find_special_floats(const Repro *repro) {
    SpecialFloats found = {0};
    Trace trace = describe_trace(&repro->input, 0);
    Simulation simulation;
    if (describe_simulate(repro, &trace, &simulation, &(Error){0})) {
        simulation_free(&simulation);
    }
    FOR_EACH (step, &trace.steps) {
        size_t count = (size_t)step->type.components * trace.invocations;
        for (size_t i = 0; scalar_is_float(step->type.scalar) && i < count; i++) {
            double value = float_from_bits(step->values[i], scalar_bits(step->type.scalar));
            found.nan |= isnan(value);
            found.negative_zero |= value == 0 && signbit(value);
        }
    }
    trace_free(&trace);
    return found;
}

// NULL where the run meets no float that the op treats specially.
static const char *float_rule(const GroupCall *call, SpecialFloats floats) {
    if (call->op == GROUP_FMIN || call->op == GROUP_FMAX) {
        return floats.nan ? " Of a NaN and a number, it takes the number." : NULL;
    }
    if (call->op != GROUP_ALL_EQUAL || !scalar_is_float(call->type.scalar)) {
        return NULL;
    }
    return floats.nan             ? " It uses an ordered compare, by which a NaN equals nothing."
           : floats.negative_zero ? " It compares floats as numbers, so -0.0 equals +0.0."
                                  : NULL;
}

static const char *mode_rule(Reconvergence mode) {
    static const char *const rules[] = {
        [MODE_CORE] =
            "The expected values rely on no optional reconvergence. Lanes that have taken "
            "the same path stay in one tangle, and a workgroup that enters a construct "
            "together rejoins at its merge block (" CONTROL_FLOW
            "; " LINK("Structured Control Flow", SPEC_SPIRV "#_structured_control_flow") ").",
        [MODE_SUBGROUP_UNIFORM] =
            "Under `SubgroupUniformControlFlowKHR`, a subgroup that enters a construct together "
            "rejoins at its merge block (" EXTENSION("SPV_KHR_subgroup_uniform_control_flow") ").",
        [MODE_MAXIMAL] =
            "Under `MaximallyReconvergesKHR`, tangles split only at conditional "
            "branches and switches, and rejoin at each merge block, continue target "
            "and function return, never earlier. So a block that ends in a break runs "
            "with only its own iteration's lanes (" EXTENSION("SPV_KHR_maximal_reconvergence") ").",
    };
    return rules[mode];
}

// Its name, as a link to its definition.
static void print_instruction(FILE *out, const Module *module, const Inst *inst) {
    GroupCall call;
    Feature feature =
        group_call_read(module, inst, &call) ? group_op_info(call.op)->feature : FEATURE_BASIC;
    const char *extension = feature == FEATURE_KHR_BALLOT     ? "shader_ballot"
                            : feature == FEATURE_KHR_VOTE     ? "subgroup_vote"
                            : feature == FEATURE_ROTATE       ? "subgroup_rotate"
                            : feature == FEATURE_QUAD_CONTROL ? "quad_control"
                                                              : NULL;
    const char *name = spirv_op_name(inst->op);
    if (extension) {
        fprintf(out, "[`Op%s`](" SPEC_SPIRV_KHR "SPV_KHR_%s.html)", name, extension);
    } else if (feature == FEATURE_AMD_BALLOT) {
        fprintf(out, "%s of " AMD_BALLOT,
                call.op == GROUP_AMD_WRITE ? "`WriteInvocationAMD`" : "A swizzle");
    } else if (inst->op == SpvOpExtInst) {
        fputs(LINK("GLSL.std.450's instructions", SPEC_GLSL_STD), out);
    } else {
        fprintf(out, "[`Op%s`](" SPEC_SPIRV "#Op%s)", name, name);
    }
}

// Gives how many kinds of op there are.
static size_t print_op_rules(FILE *out, const Module *module, SpecialFloats floats) {
    bool seen[GROUP_OP_COUNT][FORM_COUNT] = {0};
    size_t count = 0;
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        if (!group_call_read(module, inst, &call) || seen[call.op][call.form]) {
            continue;
        }
        seen[call.op][call.form] = true;
        if (++count <= MOST_OPS) {
            const char *special = float_rule(&call, floats);
            fputs("- ", out);
            print_instruction(out, module, inst);
            fprintf(out, " %s.%s\n", call_rule(&call), special ? special : "");
        }
    }
    return count;
}

static void print_plain_rule(FILE *out, const Module *module) {
    SpvOp seen[MOST_OPS] = {0};
    size_t count = 0;
    fputs("- The expected values follow from the definitions of ", out);
    FOR_EACH_MODULE_INST (inst, module) {
        bool is_new =
            count < MOST_OPS && inst->op != SpvOpLoad && plain_op_can_be_faulty(module, inst);
        for (size_t i = 0; i < count; i++) {
            is_new &= seen[i] != inst->op;
        }
        if (is_new) {
            print_instruction(out, module, inst);
            fputs(", ", out);
            seen[count++] = inst->op;
        }
    }
    fprintf(out,
            "%sthe %sinstructions of " LINK("SPIR-V",
                                            SPEC_SPIRV) ". No subgroup operation is involved.\n",
            count ? "and " : "", count ? "other " : "");
}

static const char *builtin_rule(uint32_t builtin) {
    switch (builtin) {
    case SpvBuiltInNumSubgroups:
        return "`NumSubgroups` is the number of subgroups in the workgroup, partial ones included";
    case SpvBuiltInSubgroupId:
        return "`SubgroupId` is the index of this invocation's subgroup, below `NumSubgroups`";
    case SpvBuiltInSubgroupEqMask:
    case SpvBuiltInSubgroupGeMask:
    case SpvBuiltInSubgroupGtMask:
    case SpvBuiltInSubgroupLeMask:
    case SpvBuiltInSubgroupLtMask:
        return "A subgroup mask has the bits of the lanes that compare so with this one, and none "
               "from `SubgroupSize` up";
    default:
        return NULL;
    }
}

static size_t print_builtin_rules(FILE *out, const Module *module) {
    size_t count = 0;
    const char *previous = NULL;
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        bool builtin = inst->op == SpvOpDecorate && inst_word(inst, 1) == SpvDecorationBuiltIn;
        const char *rule = builtin ? builtin_rule(inst_word(inst, 2)) : NULL;
        if (rule && rule != previous) {
            fprintf(out, "- %s (" BUILT_INS ").\n", rule);
            previous = rule;
            count++;
        }
    }
    return count;
}

static bool has_workgroup_barrier(const Module *module) {
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        if (inst->op == SpvOpControlBarrier && !group_call_read(module, inst, &call)) {
            return true;
        }
    }
    return false;
}

static bool has_derivative(const Module *module) {
    FOR_EACH_MODULE_INST (inst, module) {
        if (inst_is_derivative(inst)) {
            return true;
        }
    }
    return false;
}

// Says whether any applies.
static bool print_helper_rules(FILE *out, const Bundle *bundle, bool has_ops) {
    const Module *module = bundle->module;
    bool demotes = inspect_has_op(module, SpvOpDemoteToHelperInvocation);
    bool ends =
        inspect_has_op(module, SpvOpTerminateInvocation) || inspect_has_op(module, SpvOpKill);
    bool helpers = demotes || draw_has_helpers(&bundle->subject.draw);
    bool asks = inspect_has_op(module, SpvOpIsHelperInvocationEXT);
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        asks |= inst_decorates(inst, SpvDecorationBuiltIn, SpvBuiltInHelperInvocation);
    }
    bool maximal = MIN(bundle->repro->mode, bundle->entry.mode) == MODE_MAXIMAL;
    const struct {
        bool applies;
        const char *text;
    } rules[] = {
        {demotes, LINK("`OpDemoteToHelperInvocation`", SPEC_SPIRV
                       "#OpDemoteToHelperInvocation") " makes an invocation a helper from there "
                                                      "on. It goes on running."},
        {demotes && asks, "After it, `OpIsHelperInvocationEXT` is true, and so is a `Volatile` "
                          "load of `HelperInvocation`."},
        {ends, "A terminated invocation executes nothing more, and writes no output (" LINK(
                   "`OpTerminateInvocation`", SPEC_SPIRV "#OpTerminateInvocation") ")."},
        {helpers, "A helper invocation's stores and atomics have no effect. It takes part in "
                  "derivatives and quad operations (" HELPERS ")."},
        {helpers && has_ops && maximal,
         "Under `MaximallyReconvergesKHR`, a helper is active in every instruction, subgroup "
         "operations included, for as long as its quad has an invocation that is no helper "
         "(" HELPERS ")."},
        {has_derivative(module),
         "A derivative is a difference between the values of a quad's invocations (" LINK(
             "Vulkan, Derivative Operations", SPEC_VULKAN "#shaders-derivative-operations") ")."},
    };
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        if (rules[i].applies) {
            fprintf(out, "- %s\n", rules[i].text);
            any = true;
        }
    }
    return any;
}

static void print_spirv_rules(FILE *out, const Bundle *bundle, SpecialFloats floats) {
    const Module *module = bundle->module;
    bool branches =
        inspect_has_op(module, SpvOpLoopMerge) || inspect_has_op(module, SpvOpSelectionMerge);
    size_t ops = print_op_rules(out, module, floats);
    if (ops > 0) {
        fputs("- The tangle is the set of lanes that execute an instruction together.\n", out);
    }
    if (ops > 0 && branches) {
        char *rule = text_copy(mode_rule(MIN(bundle->repro->mode, bundle->entry.mode)));
        if (bundle->entry.stage == SHADER_FRAGMENT) {
            text_replace(&rule, "workgroup", "draw");
        }
        fprintf(out, "- %s\n", rule);
        free(rule);
    }
    if (bundle->entry.preserved_floats != 0 && (floats.nan || floats.negative_zero)) {
        fputs("- The module declares `SignedZeroInfNanPreserve`, so NaNs and the sign of zero may "
              "not be assumed away (" LINK("Vulkan, Precision and Operation of SPIR-V Instructions",
                                           SPEC_VULKAN "#spirvenv-precision-operation") ").\n",
              out);
    }
    bool leaves_loop = trigger_read(module).enclosure == ENCLOSURE_AFTER_LOOP;
    if (leaves_loop) {
        fputs(
            "- After a loop, each invocation has the values of its own last iteration, even those "
            "that were the same for all lanes within each iteration (" CONTROL_FLOW
            ": dynamic instances).\n",
            out);
    }
    bool has_barrier = has_workgroup_barrier(module);
    if (has_barrier) {
        fputs("- No invocation passes a workgroup barrier until all have reached it, and no access "
              "to the memory that it names may move across it (" LINK(
                  "`OpControlBarrier`", SPEC_SPIRV "#OpControlBarrier") ").\n",
              out);
    }
    bool has_helpers = print_helper_rules(out, bundle, ops > 0);
    if (print_builtin_rules(out, module) == 0 && ops == 0 && !has_helpers && !leaves_loop &&
        !has_barrier) {
        print_plain_rule(out, module);
    }
    if (!bundle->repro->blame.executor) {
        fputs("- A translation must keep every result that its input defines.", out);
        fputs(ops > 0 && (branches || trigger_read(module).enclosure == ENCLOSURE_SELECT)
                  ? " So it may not move a subgroup operation to where other lanes execute it.\n"
                  : "\n",
              out);
    }
}

static void print_failure_rule(FILE *out, const Bundle *bundle) {
    const Artefact *source = blamed_source(bundle->repro);
    if (source) {
        fprintf(
            out, "- The source is valid %s, so %s.\n",
            source->language == LANGUAGE_HLSL ? LINK("HLSL", SPEC_HLSL) : LINK("GLSL", SPEC_GLSL),
            bundle->through_gl
                ? "a driver with the extensions that it enables must compile and run it"
                : "a compiler should give valid output for it, or say what it does not support");
    } else if (bundle->repro->blame.executor) {
        fputs("- The module passes `spirv-val` for Vulkan, so a device with the features that it "
              "declares must compile and run it (" LINK("Vulkan Environment for SPIR-V",
                                                        SPEC_VULKAN "#spirvenv") ").\n",
              out);
    } else {
        fputs("- The input passes `spirv-val` for " LINK(
                  "Vulkan", SPEC_VULKAN "#spirvenv") ", so a "
                                                     "tool should give valid output that means the "
                                                     "same, or say what it does not support.\n",
              out);
    }
}

char *export_rules(const Bundle *bundle) {
    TextStream text;
    text_open(&text);
    const Repro *repro = bundle->repro;
    Verdict verdict = bundle->finding->verdict;
    bool is_wrong = verdict == VERDICT_WRONG_RESULT || verdict == VERDICT_FLAKY;
    if (repro->impossible_layout && bundle->through_gl) {
        fputs(
            "- `gl_SubgroupInvocationID` is an invocation's index within its subgroup, and is less "
            "than `gl_SubgroupSize`; so no two invocations of one subgroup may share it (" LINK(
                "GL_KHR_shader_subgroup",
                SPEC_GLSL_EXTENSIONS "khr/GL_KHR_shader_subgroup.txt") ").\n",
            text.file);
    } else if (repro->impossible_layout) {
        fputs("- `SubgroupLocalInvocationId` is an invocation's index within its subgroup, and is "
              "less than `SubgroupSize`; so no two invocations with one `SubgroupId` may share it "
              "(" BUILT_INS ").\n",
              text.file);
    } else if (is_wrong && bundle->module) {
        (bundle->source_file ? print_source_rules : print_spirv_rules)(text.file, bundle,
                                                                       find_special_floats(repro));
    } else if (verdict == VERDICT_PORTABILITY) {
        fputs("- No rule is broken: the result is permitted, but is not what " EXTENSION(
                  "SPV_KHR_maximal_reconvergence") " would give.\n",
              text.file);
    } else {
        print_failure_rule(text.file, bundle);
    }
    return text_close(&text);
}
