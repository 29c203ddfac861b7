#include "program/reflect.h"

const char *reconvergence_name(Reconvergence mode) {
    static const char *const NAMES[MODE_COUNT] = {"core", "subgroup-uniform", "maximal"};
    return NAMES[mode];
}

static Inst *find_entry(const Module *module, ShaderStage stage, const char *name) {
    SpvExecutionModel model =
        stage == SHADER_FRAGMENT ? SpvExecutionModelFragment : SpvExecutionModelGLCompute;
    FOR_EACH_INST (inst, &module->sections[SECTION_ENTRY_POINTS]) {
        if (inst_word(inst, 0) == model && (!name || inst_string_equals(inst, 2, name))) {
            return inst;
        }
    }
    return NULL;
}

bool reflect_stage(const Module *module, const char *name, ShaderStage *stage) {
    *stage = find_entry(module, SHADER_COMPUTE, name) || !find_entry(module, SHADER_FRAGMENT, name)
                 ? SHADER_COMPUTE
                 : SHADER_FRAGMENT;
    return find_entry(module, *stage, name) != NULL;
}

// From three constants, the first at operand `first`. What is not a plain constant gives 0.
static void read_local_size(const Module *module, const Case *test, const Inst *inst,
                            uint32_t first, EntryPoint *entry) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint64_t size = 0;
        reflect_constant(module, test, inst_word(inst, first + axis), &size);
        entry->local_size[axis] = (uint32_t)size;
        entry->local_size_ids[axis] = inst_word(inst, first + axis);
    }
}

static void read_mode(const Module *module, const Case *test, const Inst *inst, EntryPoint *entry) {
    uint32_t argument = inst_word(inst, 2);
    switch (inst_word(inst, 1)) {
    case SpvExecutionModeLocalSize:
        for (uint32_t axis = 0; axis < 3; axis++) {
            entry->local_size[axis] = inst_word(inst, 2 + axis);
        }
        break;
    case SpvExecutionModeLocalSizeId:
        read_local_size(module, test, inst, 2, entry);
        break;
    case SpvExecutionModeSubgroupUniformControlFlowKHR:
        entry->mode = MAX(entry->mode, MODE_SUBGROUP_UNIFORM);
        break;
    case (uint32_t)SPV_MODE_MAXIMALLY_RECONVERGES:
        entry->mode = MODE_MAXIMAL;
        break;
    case SpvExecutionModeDerivativeGroupQuadsNV:
    case SpvExecutionModeDerivativeGroupLinearNV:
        entry->quads = inst_word(inst, 1) == SpvExecutionModeDerivativeGroupQuadsNV
                           ? QUADS_OF_GRID
                           : QUADS_IN_ORDER;
        entry->quad_derivatives = true;
        break;
    case (uint32_t)SPV_MODE_QUAD_DERIVATIVES:
        entry->quad_derivatives = true;
        break;
    case (uint32_t)SPV_MODE_REQUIRE_FULL_QUADS:
        entry->full_quads = true;
        break;
    case SpvExecutionModeSignedZeroInfNanPreserve:
        entry->preserved_floats |= SCALAR_BIT(scalar_float_of(argument));
        break;
    default:
        break;
    }
}

static bool is_specialized(const Case *test, uint32_t spec_id) {
    FOR_EACH (constant, &test->spec_constants) {
        if (constant->id == spec_id) {
            return true;
        }
    }
    return false;
}

char *reflect_unset_local_size(const Module *module, const Case *test, const EntryPoint *entry) {
    char *text = NULL;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t id = 0;
        if (!reflect_decoration(module, entry->local_size_ids[axis], SpvDecorationSpecId, &id)) {
            continue;
        }
        // A shader with one real default is meant to run as it is: only a size of all ones needs
        // --spec.
        if (is_specialized(test, id) || entry->local_size[axis] > 1) {
            free(text);
            return NULL;
        }
        if (!text) {
            text = text_format("local size %c is specialization constant %u, which was not given "
                               "and so is %u: give it with --spec %u=N",
                               "XYZ"[axis], id, entry -> local_size[axis], id);
        }
    }
    return text;
}

static bool size_draw(const Draw *draw, EntryPoint *entry, Error *error) {
    Quads quads;
    if (!draw_rasterize(draw, &quads, error)) {
        return false;
    }
    memcpy(entry->local_size, (uint32_t[]){draw->width, draw->height, 1}, sizeof entry->local_size);
    entry->invocations = (uint32_t)quads.count * QUAD_SIZE;
    entry->quads = QUADS_IN_ORDER;
    VEC_FREE(&quads);
    return true;
}

static bool size_workgroup(const Module *module, const Case *test, EntryPoint *entry,
                           Error *error) {
    // A constant decorated WorkgroupSize overrides the execution mode (SPV 3.2.20).
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        const Inst *target = module_def(module, inst_word(inst, 0));
        if (inst_decorates(inst, SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize) && target &&
            target->op != SpvOpVariable) {
            read_local_size(module, test, target, 0, entry);
        }
    }
    const uint32_t *size = entry->local_size;
    double invocations = (double)size[0] * size[1] * size[2];
    char *unset = invocations < 1 ? reflect_unset_local_size(module, test, entry) : NULL;
    if (unset) {
        error_set(error, ERROR_INPUT, "%s", unset);
        free(unset);
        return false;
    }
    if (invocations < 1 || invocations > MAX_INVOCATIONS) {
        return FAIL(error, ERROR_INPUT,
                    "the local size is %ux%ux%u; it must be given by literals or plain constants, "
                    "and make 1 to %d invocations",
                    size[0], size[1], size[2], MAX_INVOCATIONS);
    }
    entry->invocations = (uint32_t)invocations;
    bool whole_quads = entry->quads == QUADS_OF_GRID ? size[0] % 2 == 0 && size[1] % 2 == 0
                                                     : entry->invocations % QUAD_SIZE == 0;
    return entry->quads == QUADS_NONE || whole_quads ||
           FAIL(error, ERROR_INPUT,
                "a local size of %ux%ux%u does not make whole derivative groups", size[0], size[1],
                size[2]);
}

bool reflect_entry(const Module *module, const Case *test, EntryPoint *entry, Error *error) {
    ShaderStage stage = case_stage(test);
    *entry = (EntryPoint){.inst = find_entry(module, stage, test->entry), .stage = stage};
    entry->function = entry->inst ? module_function(module, inst_word(entry->inst, 1)) : NULL;
    if (!entry->function) {
        return FAIL(error, ERROR_INPUT, "the module has no %s entry point%s%s",
                    shader_stage_name(stage), test->entry ? " named " : "",
                    test->entry ? test->entry : "");
    }
    FOR_EACH_INST (inst, &module->sections[SECTION_EXECUTION_MODES]) {
        if (inst_word(inst, 0) == entry->function->def->id) {
            read_mode(module, test, inst, entry);
        }
    }
    return stage == SHADER_FRAGMENT ? size_draw(&test->draw, entry, error)
                                    : size_workgroup(module, test, entry, error);
}

void declare_reconvergence(Module *module, Id entry_function, Reconvergence mode) {
    if (mode == MODE_CORE) {
        return;
    }
    bool maximal = mode == MODE_MAXIMAL;
    declare_extension(module, maximal ? "SPV_KHR_maximal_reconvergence"
                                      : "SPV_KHR_subgroup_uniform_control_flow");
    SpvExecutionMode execution_mode =
        maximal ? SPV_MODE_MAXIMALLY_RECONVERGES : SpvExecutionModeSubgroupUniformControlFlowKHR;
    declare_mode(module, entry_function, execution_mode);
}

// Finds the annotation whose operands start with `key`; the next one is its value.
static bool find_annotation(const Module *module, SpvOp op, const uint32_t *key, uint32_t length,
                            uint32_t *value) {
    FOR_EACH_INST (inst, &module->sections[SECTION_ANNOTATIONS]) {
        uint32_t matched = 0;
        while (inst->op == op && matched < length && inst_word(inst, matched) == key[matched]) {
            matched++;
        }
        if (matched == length) {
            if (value) {
                *value = inst_word(inst, length);
            }
            return true;
        }
    }
    return false;
}

bool reflect_decoration(const Module *module, Id id, SpvDecoration decoration, uint32_t *value) {
    return find_annotation(module, SpvOpDecorate, (uint32_t[]){id, decoration}, 2, value);
}

bool reflect_member_decoration(const Module *module, Id structure, uint32_t member,
                               SpvDecoration decoration, uint32_t *value) {
    const uint32_t key[] = {structure, member, decoration};
    return find_annotation(module, SpvOpMemberDecorate, key, COUNT_OF(key), value);
}

bool reflect_constant(const Module *module, const Case *test, Id id, uint64_t *bits) {
    const Inst *def = module_def(module, id);
    ValueType type;
    if (!def || def->op < SpvOpSpecConstantTrue || def->op > SpvOpSpecConstant ||
        !module_value_type(module, def->type, &type)) {
        return module_constant(module, id, bits);
    }
    uint64_t value = def->op == SpvOpSpecConstant
                         ? (uint64_t)inst_word(def, 1) << 32 | inst_word(def, 0)
                         : def->op == SpvOpSpecConstantTrue;
    uint32_t spec_id = 0;
    if (reflect_decoration(module, id, SpvDecorationSpecId, &spec_id)) {
        FOR_EACH (constant, &test->spec_constants) {
            value = constant->id == spec_id ? constant->bits : value;
        }
    }
    *bits = type.scalar == SCALAR_BOOL ? value != 0 : value & bits_mask(scalar_bits(type.scalar));
    return true;
}

char *reflect_name(const Module *module, Id id) {
    FOR_EACH_INST (inst, &module->sections[SECTION_NAMES]) {
        if (inst->op == SpvOpName && inst_word(inst, 0) == id) {
            return inst_string(inst, 1);
        }
    }
    return NULL;
}

char *reflect_member_name(const Module *module, Id structure, uint32_t member) {
    FOR_EACH_INST (inst, &module->sections[SECTION_NAMES]) {
        if (inst->op == SpvOpMemberName && inst_word(inst, 0) == structure &&
            inst_word(inst, 1) == member) {
            return inst_string(inst, 2);
        }
    }
    return NULL;
}

static char *source_line(const Module *module, uint32_t position) {
    const Inst *line = NULL;
    FOR_EACH_MODULE_INST (inst, module) {
        if (inst->position > position) {
            break;
        }
        // An OpLine ends with its block (SPV 3.3.2), but glslang leaves it out where a new block
        // goes on with the same line, so the last one is still the best guess.
        if (inst->op == SpvOpLine || inst->op == SpvOpNoLine) {
            line = inst->op == SpvOpLine ? inst : NULL;
        }
    }
    const Inst *file = line ? module_def(module, inst_word(line, 0)) : NULL;
    if (!file) {
        return NULL;
    }
    char *name = inst_string(file, 0);
    char *text = text_format("%s%s%u", name, *name ? ":" : "line ", inst_word(line, 1));
    free(name);
    return text;
}

char *reflect_location(const Words *spirv, uint32_t position) {
    Error error;
    Module *module = module_read(spirv, &error);
    char *location = module ? source_line(module, position) : NULL;
    module_free(module);
    if (location) {
        return location;
    }
    char *text = spirv_instruction_text(spirv, position);
    location = text ? text_format("`%s`", text) : text_format("instruction %u", position);
    free(text);
    return location;
}
