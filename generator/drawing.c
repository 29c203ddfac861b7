#include "generator/drawing.h"

#include "generator/helpers.h"
#include "generator/inputs.h"
#include "generator/subgroup.h"
#include "generator/triangles.h"
#include "program/launch.h"
#include "program/varyings.h"

enum {
    RECORD_INSTRUCTIONS = 24
};

static const ValueType LOCATION_TYPES[LOCATION_COUNT] = {
    [LOCATION_TRIANGLE] = {SCALAR_U32, 1},
    [LOCATION_KEEPERS] = {SCALAR_U32, 1},
    [LOCATION_DATA] = {SCALAR_U32, 4},
    [LOCATION_RAMP] = {SCALAR_F32, 2},
};

static void record_layout(Generator *gen) {
    const Draw *draw = &gen->test.draw;
    EntryPoint entry = {.stage = SHADER_FRAGMENT, .local_size = {draw->width, draw->height, 1}};
    Buffer record =
        buffer_zeroed((uint32_t)gen->test.buffers.count, launch_record_words(&gen->test, &entry));
    record.role = ROLE_LAYOUT;
    VEC_PUSH(&gen->test.buffers, record);
    Id buffer = declare_word_buffer(gen->builder.module, record.binding);
    build_draw_record(&gen->builder, buffer, &gen->test, gen->plan.mode);
    gen->instructions += RECORD_INSTRUCTIONS;
}

static Value quad_has_only_helpers(Generator *gen) {
    Value helper = gen_is_helper(gen);
    if (chance(gen, 60) && target_has(gen->target, FEATURE_QUAD_CONTROL)) {
        return gen_op(gen, GROUP_QUAD_ALL, helper);
    }
    Value all = gen_select(gen, helper, word(1), word(0));
    for (uint32_t direction = 0; direction < 2; direction++) {
        Value index = word(direction);
        Value other =
            gen_request(gen, &(OpRequest){GROUP_QUAD_SWAP, FORM_PLAIN, all}, &index, NULL);
        all = gen_binary(gen, SpvOpBitwiseAnd, all, other);
    }
    return gen_compare(gen, SpvOpINotEqual, all, word(0));
}

// A device may run them or not, and so they must meet no subgroup op.
static void dismiss_uncovered_quads(Generator *gen) {
    Value uncovered = quad_has_only_helpers(gen);
    Block *leave = block_new(gen->builder.module);
    Block *stay = block_new(gen->builder.module);
    EFFECT(gen, SpvOpSelectionMerge, ID(stay->label->id), LITERAL(SpvSelectionControlMaskNone));
    EFFECT(gen, SpvOpBranchConditional, ID(uncovered.id), ID(leave->label->id),
           ID(stay->label->id));
    builder_enter(&gen->builder, leave);
    gen_effect(gen, SpvOpReturn, NULL, 0);
    builder_enter(&gen->builder, stay);
}

static void declare_color(Generator *gen) {
    Drawing *drawing = &gen->drawing;
    drawing->color_components = 1U << below(gen, 3);
    Varying output = {.location = below(gen, 2), .type = {SCALAR_U32, drawing->color_components}};
    drawing->color = gen_variable(gen, SpvStorageClassOutput, type_id(gen, output.type), 0);
    declare_decoration(gen->builder.module, drawing->color, SpvDecorationLocation, output.location);
    gen_store(gen, drawing->color, constant(output.type, 1));
    Varyings outputs = {.items = &output, .count = 1};
    VEC_PUSH(&gen->test.buffers, varyings_color_target(&outputs, output.location, &gen->test.draw));
}

void drawing_begin(Generator *gen) {
    Random random = tape_stream(gen->tape);
    random_next(&random); // the inputs' stream starts from the same record
    gen->test.draw = make_triangles(&gen->plan, &(Random){random_next(&random)});
    gen->context.whole_quads = true;
    record_layout(gen);
    if (gen->plan.relies_on_helpers) {
        dismiss_uncovered_quads(gen);
    }
    if (has_trait(gen, TRAIT_COLOR_OUTPUT)) {
        declare_color(gen);
    }
}

// SPV_KHR_quad_control: a vote does not make a device start helpers.
void drawing_end(Generator *gen, Id main) {
    Module *module = gen->builder.module;
    bool full_quads = gen->plan.full_quads || gen->drawing.votes_in_quads;
    if (full_quads) {
        declare_mode(module, main, SPV_MODE_REQUIRE_FULL_QUADS);
    }
    if (gen->plan.quad_derivatives) {
        declare_mode(module, main, SPV_MODE_QUAD_DERIVATIVES);
    }
    if (full_quads || gen->plan.quad_derivatives) {
        declare_feature(module, FEATURE_QUAD_CONTROL);
    }
    FOR_EACH (buffer, &gen->test.buffers) {
        buffer->slice_words = 0;
    }
}

Value load_location(Generator *gen, InputLocation location) {
    Module *module = gen->builder.module;
    ValueType type = LOCATION_TYPES[location];
    Id *variable = &gen->drawing.inputs[location];
    if (!*variable) {
        *variable = declare_variable(module, SpvStorageClassInput, type_id(gen, type));
        declare_decoration(module, *variable, SpvDecorationLocation, location);
        if (location != LOCATION_RAMP || chance(gen, 50)) {
            SpvDecoration how =
                location == LOCATION_RAMP ? SpvDecorationNoPerspective : SpvDecorationFlat;
            declare_in(module, SECTION_ANNOTATIONS, SpvOpDecorate,
                       OPERANDS(ID(*variable), LITERAL(how)));
        }
    }
    return gen_load(gen, *variable, type, (Facts){0});
}

Value compute_tile_coordinate(Generator *gen, uint32_t axis) {
    Value position = gen_builtin(gen, SpvBuiltInFragCoord, (ValueType){SCALAR_F32, 4}, (Facts){0});
    Value pixel = APPLY(gen, SpvOpConvertFToU, TYPE_U32, gen_extract(gen, position, axis));
    pixel.facts.tainted = false; // docs/oracle.md, Proved cases
    return gen_immediate(gen, SpvOpBitwiseAnd, pixel, gen->plan.local_size[axis] - 1);
}

Value flat_input(Generator *gen) {
    uint32_t form = below(gen, 8);
    if (form == 0) {
        Value front = gen_builtin(gen, SpvBuiltInFrontFacing, TYPE_BOOL, (Facts){0});
        return gen_select(gen, front, word(1), word(0));
    }
    return form == 1 ? frame_value(gen, FRAME_WORKGROUP)
                     : gen_extract(gen, load_location(gen, LOCATION_DATA), form % LOCATION_WORDS);
}

Value interpolated_input(Generator *gen) {
    Value ramp = load_location(gen, LOCATION_RAMP);
    return APPLY(gen, SpvOpConvertFToU, TYPE_U32, gen_extract(gen, ramp, below(gen, 2)));
}

Value helper_input(Generator *gen) {
    return gen_select(gen, gen_is_helper(gen), word(1), word(0));
}

Id pick_color_word(Generator *gen) {
    const Drawing *drawing = &gen->drawing;
    Value component = word(below(gen, drawing->color_components));
    return drawing->color_components == 1
               ? drawing->color
               : gen_element(gen, drawing->color, SpvStorageClassOutput, TYPE_U32, component);
}
