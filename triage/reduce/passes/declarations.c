// Drops the capabilities, extensions, execution modes, decorations, other entry points and pipeline
// flags that the failure does not need.
#include "triage/reduce/passes/passes.h"

static bool in_section(const Module *module, const Inst *inst, Section section) {
    return inst->list == &module->sections[section];
}

// These only promise or ask for something, so a module means the same without them.
static bool is_optional_decoration(const Inst *inst) {
    switch (inst_word(inst, inst->op == SpvOpMemberDecorate ? 2 : 1)) {
    case SpvDecorationRelaxedPrecision:
    case SpvDecorationRestrict:
    case SpvDecorationNonWritable:
    case SpvDecorationNonReadable:
    case SpvDecorationNoSignedWrap:
    case SpvDecorationNoUnsignedWrap:
    case SpvDecorationUniform:
        return true;
    default:
        return false;
    }
}

static bool is_optional(Reducer *reducer, const Inst *inst) {
    const Module *module = reducer->module;
    if (in_section(module, inst, SECTION_ANNOTATIONS)) {
        return is_optional_decoration(inst);
    }
    return in_section(module, inst, SECTION_CAPABILITIES) ||
           in_section(module, inst, SECTION_EXTENSIONS) ||
           in_section(module, inst, SECTION_ENTRY_POINTS) ||
           in_section(module, inst, SECTION_EXECUTION_MODES);
}

// The validator takes any of several capabilities for an op, but a device needs the right one.
static void declare_what_ops_need(Module *module) {
    Builder scratch = {module, block_new(module), NULL};
    FOR_EACH_MODULE_INST (inst, module) {
        GroupCall call;
        if (group_call_read(module, inst, &call)) {
            build_group_call(&scratch, &call);
        }
    }
    block_remove(module, scratch.block);
}

// The validator does without these. Other capabilities imply Shader, but readers and tools expect
// to see it; and an extension's instruction set is defined only where the extension is declared.
static bool must_stay(const Module *module, const Inst *inst) {
    if (inst->op != SpvOpExtension) {
        return inst->op == SpvOpCapability && inst_word(inst, 0) == SpvCapabilityShader;
    }
    char *name = inst_string(inst, 0);
    bool imported = inspect_has_import(module, name);
    free(name);
    return imported;
}

static bool drop(Candidate *candidate, Inst *inst, uint32_t alternative) {
    (void)alternative;
    Module *module = candidate->module;
    inst_remove(module, inst);
    FOR_EACH_INST (mode, &module->sections[SECTION_EXECUTION_MODES]) {
        if (inst->op == SpvOpEntryPoint && inst_word(mode, 0) == inst_word(inst, 1)) {
            inst_remove(module, mode);
        }
    }
    declare_what_ops_need(module);
    return !must_stay(module, inst);
}

static bool is_valid(const Module *module) {
    Error ignored;
    Words spirv = module_write(module);
    bool valid = spirv_validate(&spirv, &ignored);
    VEC_FREE(&spirv);
    return valid;
}

// Those that no instruction needs, in one test.
bool pass_capabilities(Reducer *reducer) {
    static const Section SECTIONS[] = {SECTION_CAPABILITIES, SECTION_EXTENSIONS};
    Candidate candidate = candidate_open(reducer);
    Module *module = candidate.module;
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        InstList *list = &module->sections[SECTIONS[i]];
        Insts all = {0};
        FOR_EACH_INST (inst, list) {
            VEC_PUSH(&all, inst);
        }
        FOR_EACH (inst, &all) {
            inst_remove(module, *inst);
            if (must_stay(module, *inst) || !is_valid(module)) {
                inst_append(list, *inst);
            }
        }
        VEC_FREE(&all);
    }
    declare_what_ops_need(module);
    return candidate_try(&candidate);
}

static bool drop_flags(Reducer *reducer) {
    bool changed = false;
    for (size_t i = 0; i < 3; i++) {
        Candidate candidate = candidate_open(reducer);
        SubgroupControl *subgroup = &candidate.test.subgroup;
        bool *flags[] = {&subgroup->full, &subgroup->varying, &subgroup->required};
        *flags[i] = false;
        changed |= candidate_try(&candidate);
    }
    return changed;
}

bool pass_declarations(Reducer *reducer) {
    bool changed = search_each(reducer, is_optional, drop, 1, ORDER_BACKWARD);
    return drop_flags(reducer) || changed;
}
