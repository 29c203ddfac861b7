#include "cli/case_draw.h"

#include "cli/contents.h"
#include "program/varyings.h"

enum {
    DEFAULT_SIDE = 16
};

bool flag_target_size(const char *text, void *field, Error *error) {
    uint32_t *size = field;
    char *copy = text_copy(text);
    char *height = copy;
    char *width = strsep(&height, "x");
    uint64_t sides[2] = {0};
    bool ok = (height || FAIL(error, ERROR_INPUT, "it takes WIDTHxHEIGHT, as in 16x8")) &&
              cli_parse_number(width, 1, DRAW_REACH - 1, &sides[0], error) &&
              cli_parse_number(height, 1, DRAW_REACH - 1, &sides[1], error);
    size[0] = (uint32_t)sides[0];
    size[1] = (uint32_t)sides[1];
    free(copy);
    return ok;
}

// Two triangles. Their left edge moves out until no pixel's centre is on the diagonal.
static void add_rectangle(Draw *draw) {
    float right = (float)draw->width;
    float bottom = (float)draw->height;
    Quads quads = {0};
    for (uint32_t shift = 1; shift <= DRAW_SUBPIXELS && quads.count == 0; shift++) {
        float left = -(float)shift / DRAW_SUBPIXELS;
        draw->vertices.count = 0;
        draw_add_triangle(draw, (DrawPoint[]){{left, 0}, {right, bottom}, {right, 0}});
        draw_add_triangle(draw, (DrawPoint[]){{left, 0}, {left, bottom}, {right, bottom}});
        draw_rasterize(draw, &quads, &(Error){0});
    }
    VEC_FREE(&quads);
}

static bool add_triangle(const char *text, Draw *draw, Error *error) {
    Bytes bytes = {0};
    DrawPoint corners[3];
    bool ok = contents_parse_typed(text, SCALAR_F32, &bytes, error) &&
              (bytes.count == sizeof corners || FAIL(error, ERROR_INPUT, "it takes six numbers"));
    if (ok) {
        memcpy(corners, bytes.items, sizeof corners);
        draw_add_triangle(draw, corners);
    } else {
        error_prefix(error, "--triangle %.80s", text);
    }
    VEC_FREE(&bytes);
    return ok;
}

// An integer is the triangle's number. Floats are u, v, 1 and 1, with u and v from 0 to 1 across
// the target.
static void make_up_input(const Varying *input, Draw *draw) {
    for (uint32_t vertex = 0; vertex < 3 * draw_triangles(draw); vertex++) {
        DrawPoint position = draw_position(draw, vertex);
        const float floats[LOCATION_WORDS] = {MAX(position.x, 0) / (float)draw->width,
                                              MAX(position.y, 0) / (float)draw->height, 1, 1};
        uint32_t *words = draw_input(draw, vertex, input->location) + input->component;
        for (uint32_t i = 0; i < input->type.components; i++) {
            words[i] = scalar_is_float(input->type.scalar) ? (uint32_t)float_to_bits(floats[i], 32)
                                                           : vertex / 3;
        }
    }
}

static bool make_draw(const CaseFlags *flags, const Varyings *inputs, Draw *draw, Error *error) {
    VEC_FREE(&draw->vertices);
    *draw = (Draw){.width = flags->target[0] ? flags->target[0] : DEFAULT_SIDE,
                   .height = flags->target[1] ? flags->target[1] : DEFAULT_SIDE};
    FOR_EACH (input, inputs) {
        draw->locations = MAX(draw->locations, input->location + 1);
    }
    FOR_EACH (text, &flags->triangles) {
        if (!add_triangle(*text, draw, error)) {
            return false;
        }
    }
    if (flags->triangles.count == 0) {
        add_rectangle(draw);
    }
    FOR_EACH (input, inputs) {
        make_up_input(input, draw);
    }
    return true;
}

// HLSL's compilers put a prefix before a parameter's or a semantic's name.
static bool has_name(const Module *module, const Varying *input, const char *name) {
    uint64_t location = 0;
    if (cli_parse_number(name, 0, UINT32_MAX, &location, &(Error){0})) {
        return input->location == location;
    }
    char *own = reflect_name(module, input->variable);
    const char *dot = own ? strrchr(own, '.') : NULL;
    bool same = own && (strcmp(own, name) == 0 || (dot && strcmp(dot + 1, name) == 0));
    free(own);
    return same;
}

// The values are those of all vertices at once, of each triangle, or of each vertex.
static bool set_values(const Varyings *parts, const Bytes *bytes, Draw *draw, Error *error) {
    size_t words = 0;
    FOR_EACH (part, parts) {
        words += part->type.components;
    }
    size_t given = bytes->count / sizeof(uint32_t);
    uint32_t vertices = 3 * draw_triangles(draw);
    if (words == 0 ||
        (given != words && given * 3 != words * vertices && given != words * vertices)) {
        return FAIL(error, ERROR_INPUT,
                    "it takes %zu values for the whole draw, %zu by triangle or %zu by vertex; "
                    "not %zu",
                    words, words * vertices / 3, words * vertices, given);
    }
    for (uint32_t vertex = 0; vertex < vertices; vertex++) {
        size_t next = vertex * (given / words) / vertices * words;
        FOR_EACH (part, parts) {
            memcpy(draw_input(draw, vertex, part->location) + part->component,
                   bytes->items + next * sizeof(uint32_t),
                   part->type.components * sizeof(uint32_t));
            next += part->type.components;
        }
    }
    return true;
}

static bool set_input(const Module *module, const Varyings *inputs, const char *text, Draw *draw,
                      Error *error) {
    const char *equals = strchr(text, '=');
    if (!equals) {
        return FAIL(error, ERROR_INPUT, "it takes INPUT=VALUES, as in uv=0.5,0.5");
    }
    char *name = text_format("%.*s", (int)(equals - text), text);
    Varyings parts = {0};
    FOR_EACH (input, inputs) {
        if (has_name(module, input, name) && input->location < draw->locations) {
            VEC_PUSH(&parts, *input);
        }
    }
    Bytes bytes = {0};
    bool ok = (parts.count > 0 || FAIL(error, ERROR_INPUT, "the shader has no input '%s'", name)) &&
              contents_parse_typed(equals + 1, parts.items[0].type.scalar, &bytes, error) &&
              set_values(&parts, &bytes, draw, error);
    VEC_FREE(&bytes);
    VEC_FREE(&parts);
    free(name);
    return ok;
}

static void add_color_targets(const Varyings *outputs, Case *test) {
    FOR_EACH (output, outputs) {
        Buffer target = varyings_color_target(outputs, output->location, &test->draw);
        int index = buffers_find(&test->buffers, target.set, target.binding, 0);
        if (index < 0) {
            VEC_PUSH(&test->buffers, target);
            continue;
        }
        Buffer *old = &test->buffers.items[index];
        bool fits = memcmp(old->shape.size, target.shape.size, sizeof target.shape.size) == 0;
        VEC_FREE(fits ? &target.data : &old->data);
        *old = fits ? *old : target;
    }
}

static bool fill(const CaseFlags *flags, const Module *module, const Varyings *inputs, Case *test,
                 Error *error) {
    if ((!test->draw.width || flags->target[0] || flags->triangles.count > 0) &&
        !make_draw(flags, inputs, &test->draw, error)) {
        return false;
    }
    FOR_EACH (text, &flags->varyings) {
        if (!set_input(module, inputs, *text, &test->draw, error)) {
            error_prefix(error, "--input %.80s", *text);
            return false;
        }
    }
    Quads quads;
    bool ok = draw_rasterize(&test->draw, &quads, error);
    VEC_FREE(&quads);
    return ok;
}

bool case_draw_fill(const CaseFlags *flags, const Module *module, Case *test, Error *error) {
    ShaderStage stage = SHADER_COMPUTE;
    if (!reflect_stage(module, test->entry, &stage) || stage != SHADER_FRAGMENT) {
        return (!flags->target[0] && flags->triangles.count + flags->varyings.count == 0) ||
               FAIL(error, ERROR_INPUT,
                    "--target, --triangle and --input are for a fragment shader");
    }
    if (flags->groups[0] || flags->subgroup.full) {
        return FAIL(error, ERROR_INPUT,
                    "--groups and --full-subgroups are for a compute shader; a fragment shader "
                    "takes --target and --triangle");
    }
    // Any draw will do to find the entry point.
    Case placeholder = {
        .entry = test->entry, .groups = {1, 1, 1}, .draw = {.width = 1, .height = 1}};
    add_rectangle(&placeholder.draw);
    EntryPoint entry;
    Varyings inputs = {0};
    Varyings outputs = {0};
    bool ok = reflect_entry(module, &placeholder, &entry, error) &&
              varyings_of_entry(module, &entry, SpvStorageClassInput, &inputs, error) &&
              varyings_of_entry(module, &entry, SpvStorageClassOutput, &outputs, error) &&
              fill(flags, module, &inputs, test, error);
    if (ok) {
        add_color_targets(&outputs, test);
    }
    VEC_FREE(&inputs);
    VEC_FREE(&outputs);
    VEC_FREE(&placeholder.draw.vertices);
    return ok;
}
