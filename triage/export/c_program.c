// repro.c: the case as data, between the fixed parts in embedded/.
#include "backends/executors/vulkan_images.h"
#include "backends/probe.h"
#include "program/varyings.h"
#include "triage/export/bundle.h"

#include <ctype.h>
#include <inttypes.h>

// clang-format off
static const char CASE_TYPES[] = {
#include "triage/export/embedded/case.h.inc"
0};
static const char CHECKER[] = {
#include "triage/export/embedded/check.h.inc"
0};
static const char VULKAN_FEATURES[] = {
#include "triage/export/embedded/vulkan_features.h.inc"
0};
static const char VULKAN_HOST[] = {
#include "triage/export/embedded/vulkan.c.inc"
0};
static const char VULKAN_IMAGES[] = {
#include "triage/export/embedded/vulkan_images.c.inc"
0};
static const char VULKAN_DRAW[] = {
#include "triage/export/embedded/vulkan_draw.c.inc"
0};
static const char GL_DRAW[] = {
#include "triage/export/embedded/gl_draw.c.inc"
0};
static const char GL_HOST[] = {
#include "triage/export/embedded/gl.c.inc"
0};
// clang-format on

enum {
    WORDS_A_LINE = 8,
};

// Without its includes of the other parts.
static void print_part(FILE *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n") + 1;
        if (!text_starts_with(text, "#include \"")) {
            fwrite(text, 1, length, out);
        }
        text += length;
    }
    fputc('\n', out);
}

// A literal for each line.
static void print_string(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '\n') {
            fputs(c[1] ? "\\n\"\n    \"" : "\\n", out);
        } else if (*c == '"' || *c == '\\' || (*c == '?' && c[1] == '?')) {
            fprintf(out, *c == '?' ? "%c\\" : "\\%c", *c);
        } else {
            fprintf(out, *c < ' ' || *c > '~' ? "\\%03o" : "%c", *c);
        }
    }
    fputc('"', out);
}

// Trailing zeros are left to the compiler.
static void print_words(FILE *out, const char *declaration, const void *data, size_t count) {
    const Buffer view = {.data = {(uint8_t *)data, count * 4, 0}};
    size_t end = count;
    while (end > 0 && buffer_word(&view, end - 1) == 0) {
        end--;
    }
    fprintf(out, "static %s[%zu]%s", declaration, MAX(count, 1), end ? " = {" : "");
    for (size_t i = 0; i < end; i++) {
        fprintf(out, "%s0x%08x,", i % WORDS_A_LINE ? " " : "\n    ", buffer_word(&view, i));
    }
    fputs(end ? "\n};\n" : ";\n", out);
}

static void print_image(FILE *out, const Buffer *buffer) {
    const ImageShape *shape = &buffer->shape;
    uint32_t axes = image_axes(shape->dim);
    if (buffer_is_image(buffer)) {
        fprintf(out, ",\n     .image = {%d, %u, {%u, %u, %u}, %u, %u, %u}",
                (int)vulkan_view_type(shape), axes, shape->size[0], axes > 1 ? shape->size[1] : 1,
                axes > 2 ? shape->size[2] : 1, axes < 3 ? shape->size[axes] : 1, shape->levels,
                texel_bytes(buffer->format));
    }
    if (buffer_has_sampler(buffer)) {
        fprintf(out, ",\n     .sampler = {%d, %d, %d, %d}", buffer->sampler.linear,
                buffer->sampler.linear_levels, (int)buffer->sampler.wrap,
                buffer_has_integer_border(buffer));
    }
}

// The code for images and for a draw goes in the place of its include, where the case needs it.
static void print_host(FILE *out, const Case *test, bool gl) {
    char *text = text_copy(gl ? GL_HOST : VULKAN_HOST);
    FOR_EACH (buffer, &test->buffers) {
        if ((buffer_is_image(buffer) || buffer_has_sampler(buffer)) &&
            text_replace(&text, "#include \"vulkan_images.c\"\n", VULKAN_IMAGES)) {
            fputs("#define HAS_IMAGES\n", out);
        }
    }
    if (case_stage(test) == SHADER_FRAGMENT) {
        text_replace(&text, "#include \"vulkan_draw.c\"\n", VULKAN_DRAW);
        text_replace(&text, "#include \"gl_draw.c\"\n", GL_DRAW);
        fputs("#define HAS_DRAW\n", out);
    }
    print_part(out, text);
    free(text);
}

static void print_buffers(FILE *out, const char *name, const Buffers *buffers) {
    static const char *const kinds[] = {
        "STORAGE",       "UNIFORM",        "STORAGE_TEXEL", "UNIFORM_TEXEL", "STORAGE_IMAGE",
        "SAMPLED_IMAGE", "COMBINED_IMAGE", "SAMPLER",       "ADDRESSED",     "COLOR"};
    for (size_t i = 0; i < buffers->count; i++) {
        char *declaration = text_format("uint32_t %s_words%zu", name, i);
        print_words(out, declaration, buffers->items[i].data.items,
                    buffer_words(&buffers->items[i]));
        free(declaration);
    }
    for (size_t i = 0; i < buffers->count; i++) {
        const Buffer *buffer = &buffers->items[i];
        if (i == 0) {
            fprintf(out, "static Buffer %s_buffers[] = {\n", name);
        }
        fprintf(out, "    {%u, %u, %u, %s, %s_words%zu, sizeof %s_words%zu, .texel_format = %d",
                buffer->set, buffer->binding, buffer->element, kinds[buffer->kind], name, i, name,
                i, (int)vulkan_texel_format(buffer->format));
        print_image(out, buffer);
        fputs(i + 1 == buffers->count ? "},\n};\n" : "},\n", out);
    }
}

// `glsl` is NULL for Vulkan.
static void print_arrays(FILE *out, const char *name, const Case *test, const char *glsl) {
    char *declaration = text_format("const uint32_t %s_spirv", name);
    if (glsl) {
        fprintf(out, "static const char %s_glsl[] =\n    ", name);
        print_string(out, glsl);
        fputs(";\n", out);
    } else {
        print_words(out, declaration, test->spirv.items, test->spirv.count);
    }
    free(declaration);
    print_buffers(out, name, &test->buffers);
    if (test->push_constants.count > 0) {
        declaration = text_format("uint32_t %s_push", name);
        print_words(out, declaration, test->push_constants.items, test->push_constants.count / 4);
        free(declaration);
    }
    if (test->spec_constants.count > 0) {
        fprintf(out, "static const Constant %s_constants[] = {\n", name);
        FOR_EACH (constant, &test->spec_constants) {
            fprintf(out, "    {%u, %u, %#" PRIx64 "},\n", constant->id, constant->size,
                    constant->bits);
        }
        fputs("};\n", out);
    }
    if (test->addresses.count > 0) {
        fprintf(out, "static const Address %s_addresses[] = {\n", name);
        FOR_EACH (patch, &test->addresses) {
            fprintf(out, "    {%u, %d, %u},\n", patch->buffer, patch->holder, patch->offset);
        }
        fputs("};\n", out);
    }
    fputc('\n', out);
}

static void print_dispatch(FILE *out, const char *name, const Case *test, bool gl) {
    fprintf(out, "    .%s = {\n", name);
    if (gl) {
        fprintf(out, "        .glsl = %s_glsl,\n", name);
    } else {
        char *entry = export_entry_name(test);
        fprintf(out, "        .spirv = %s_spirv, .spirv_size = sizeof %s_spirv, .entry = ", name,
                name);
        print_string(out, entry);
        fputs(",\n", out);
        free(entry);
    }
    fprintf(out, "        .groups = {%u, %u, %u},\n", test->groups[0], test->groups[1],
            test->groups[2]);
    const struct {
        const char *array;
        const char *length;
        size_t count;
    } parts[] = {
        {"buffers", "buffer_count = COUNT", test->buffers.count},
        {"push", "push_size = sizeof", test->push_constants.count},
        {"constants", "constant_count = COUNT", test->spec_constants.count},
        {"addresses", "address_count = COUNT", test->addresses.count},
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        const char *array = parts[i].array;
        if (parts[i].count > 0) {
            fprintf(out, "        .%s = %s_%s, .%s(%s_%s),\n", array, name, array, parts[i].length,
                    name, array);
        }
    }
    fputs("    },\n", out);
}

static size_t first_alike(const Outcomes *outcomes, size_t index) {
    size_t first = 0;
    while (!outcomes_check_alike(&outcomes->items[first], &outcomes->items[index])) {
        first++;
    }
    return first;
}

// Says whether it needs any.
static bool print_places(FILE *out, const Case *test, const Layout *layout, size_t index) {
    char *declaration = text_format("const uint32_t places%zu", index);
    bool drawn = case_stage(test) == SHADER_FRAGMENT;
    bool needed = drawn || (index == 0 && !layout_is_linear(layout));
    if (needed) {
        Words places = drawn ? draw_record_places(&test->draw, layout) : (Words){0};
        print_words(out, declaration, drawn ? places.items : layout->places.items,
                    drawn ? places.count : layout->invocations);
        VEC_FREE(&places);
    }
    free(declaration);
    return needed;
}

static void print_outcomes(FILE *out, const Case *test, const Outcomes *outcomes) {
    for (size_t i = 0; i < outcomes->count; i++) {
        const LayoutOutcome *outcome = &outcomes->items[i];
        if (first_alike(outcomes, i) == i) {
            fprintf(out, "static const Check checks%zu[] = {", i);
            FOR_EACH (check, &outcome->checks) {
                fprintf(out, "%s{%zu, %zu, %d, 0x%08x, 0x%x, %.17g},",
                        (check - outcome->checks.items) % 2 ? " " : "\n    ", check->buffer,
                        check->word, check->invocation, check->expected, check->mask,
                        check->tolerance);
            }
            fputs(outcome->checks.count ? "\n};\n" : "{0}};\n", out);
        }
    }
    size_t with_places = 0; // they come first
    for (size_t i = 0; i < outcomes->count; i++) {
        with_places += print_places(out, test, &outcomes->items[i].layout, i);
    }
    fputs("static const Outcome outcomes[] = {\n", out);
    for (size_t i = 0; i < outcomes->count; i++) {
        const LayoutOutcome *outcome = &outcomes->items[i];
        char places[32];
        snprintf(places, sizeof places, "places%zu", i);
        fprintf(out, "    {%u, %u, %s, checks%zu, %zu},\n", layout_subgroup_size(&outcome->layout),
                outcome->lanes ? outcome->lanes : layout_subgroup_size(&outcome->layout),
                i < with_places ? places : "NULL", first_alike(outcomes, i), outcome->checks.count);
    }
    fputs("};\n\n", out);
}

static void print_extensions(FILE *out, const Bundle *bundle, const Module *module) {
    VulkanNeeds needs = export_vulkan_needs(bundle);
    // The extensions' dependencies, and the SPIR-V extensions that need none, take 1.2 for granted.
    bool extended =
        module->sections[SECTION_EXTENSIONS].first || module->version >= SPIRV_VERSION(4);
    fputs("    .extensions = (const Extension[]){\n", out);
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        const ExtensionInfo *info = extension_info(extension);
        if (needs.extensions[extension]) {
            fprintf(out, "        {\"%s\", %u, %#x, %s},\n", info->name, info->features_type,
                    needs.fields[extension], info->core_in_vulkan_1_3 ? "true" : "false");
            extended = true;
        }
    }
    fprintf(out, "        {0},\n    },\n    .api_version = VK_API_VERSION_1_%d,\n",
            module->version >= SPIRV_VERSION(6) ? 3
            : extended                          ? 2
                                                : 1);
}

static void print_needs(FILE *out, const Bundle *bundle, const Case *test, const Module *module) {
    FeatureSet features = case_features(test, module);
    uint32_t operations = 0;
    fputs("    .features = (const uint32_t[]){", out);
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const Need *need = features & FEATURE_BIT(feature) ? export_need(feature) : &(Need){0};
        operations |= need->operation;
        if (need->member) {
            fprintf(out, "offsetof(Features, %s),\n        ", need->member);
        }
    }
    fprintf(out, "0},\n    .operations = %#x,\n", operations);
    print_extensions(out, bundle, module);
    const SubgroupControl *subgroup = &test->subgroup;
    fprintf(out, "    .local_size_x = %u, .invocations = %u,\n", bundle->entry.local_size[0],
            bundle->entry.invocations);
    fprintf(out, "    .required_size = %u, .full_subgroups = %s, .varying_size = %s,\n",
            subgroup->required ? subgroup->size : 0, subgroup->full ? "true" : "false",
            subgroup->varying ? "true" : "false");
}

static char *gl_draw_probe(const EntryPoint *entry) {
    return text_format("#version 450\n"
                       "#extension GL_KHR_shader_subgroup_ballot : require\n"
                       "layout(std430, binding = 0) buffer Places { uvec2 places[]; };\n"
                       "void main() {\n"
                       "    uint i = uint(gl_FragCoord.x) + uint(gl_FragCoord.y) * %uu;\n"
                       "    if (!gl_HelperInvocation) places[i].x = gl_SubgroupInvocationID |\n"
                       "        gl_SubgroupSize << 8 | subgroupBroadcastFirst(i) << 16;\n"
                       "}\n",
                       entry->local_size[0]);
}

static char *gl_probe(const EntryPoint *entry) {
    if (entry->stage == SHADER_FRAGMENT) {
        return gl_draw_probe(entry);
    }
    return text_format(
        "#version 450\n"
        "#if defined(GL_KHR_shader_subgroup_basic)\n"
        "#extension GL_KHR_shader_subgroup_basic : require\n"
        "#define PLACE (gl_SubgroupInvocationID | gl_SubgroupSize << 8 | gl_SubgroupID << 16)\n"
        "#else\n"
        "#extension GL_ARB_shader_ballot : require\n"
        "#define PLACE (gl_SubGroupInvocationARB | gl_SubGroupSizeARB << 8 | "
        "readFirstInvocationARB(i) << 16)\n"
        "#endif\n"
        "layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;\n"
        "layout(std430, binding = 0) buffer Places { uint places[]; };\n"
        "void main() { uint i = gl_LocalInvocationIndex; places[i] = PLACE; }\n",
        entry->local_size[0], entry->local_size[1], entry->local_size[2]);
}

static void print_heading(FILE *out, const Bundle *bundle) {
    fputs("// ", out);
    for (const char *c = bundle->finding->title; *c; c++) {
        // A backslash, or a trigraph for one, would continue the comment.
        fputc(isprint((unsigned char)*c) && *c != '\\' && *c != '?' ? *c : '_', out);
    }
    fprintf(out,
            "\n//\n//     cc repro.c %s && ./a.out [DEVICE_INDEX] [%s]\n//\n"
            "// Runs %s, or the file given in its place. Exits with 1 where the bug shows,\n"
            "// 0 where it does not, and 77 where the device cannot tell.\n\n",
            bundle->through_gl ? "-lEGL" : "-lvulkan",
            bundle->through_gl ? "OTHER.glsl" : "OTHER.spv",
            bundle->through_gl                                    ? bundle->glsl_file
            : bundle_dispatched(bundle) == &bundle->subject.spirv ? "repro.spv"
                                                                  : "output.spv");
}

// Where the driver chooses the lanes for each pipeline, only the shader itself is a fair probe.
static bool probes_with_shader(const Bundle *bundle) {
    bool free_size =
        !bundle->subject.subgroup.required && bundle->module &&
        (bundle->subject.subgroup.varying || bundle->module->version >= SPIRV_VERSION(6));
    return !bundle->through_gl && bundle->outcomes.count > 0 &&
           (free_size || case_may_be_half_filled(&bundle->subject));
}

// The shader's own buffers are left out of such a probe: the program adds copies of them.
static Case make_probe(const Bundle *bundle, bool *with_shader) {
    Case copy = case_copy(&bundle->subject);
    bool drawn = case_stage(&copy) == SHADER_FRAGMENT;
    bool recorded = (drawn || probes_with_shader(bundle)) && probe_add_record(&copy, true);
    *with_shader = recorded && !bundle->through_gl;
    Case probe;
    if (!recorded) {
        ProbeKey key = {0};
        probe_key(&bundle->subject, 0, &key, &(Error){0}); // it cannot fail on a dispatchable case
        probe = probe_make(&key, true);
    } else {
        probe = (Case){.spirv = copy.spirv, .entry = text_copy(copy.entry)};
        copy.spirv = (Words){0};
        memcpy(probe.groups, copy.groups, sizeof probe.groups);
        VEC_PUSH(&probe.buffers, copy.buffers.items[--copy.buffers.count]);
    }
    case_free(&copy);
    return probe;
}

// A path would mean nothing on the reader's machine.
static void print_environment(FILE *out, const Settings *environment) {
    fputs("    .environment = (const char *const[]){", out);
    FOR_EACH (variable, environment) {
        if (!strchr(variable->value, '/')) {
            print_string(out, variable->name);
            fputs(", ", out);
            print_string(out, variable->value);
            fputs(", ", out);
        }
    }
    fputs("NULL},\n", out);
}

// Prints its arrays, and gives its part of the Case.
static char *print_draw(FILE *out, const Bundle *bundle, const Case *test) {
    const Draw *draw = &test->draw;
    print_words(out, "const uint32_t vertices", draw->vertices.items, draw->vertices.count);
    uint32_t locations = 0;
    Words spirv = export_vertex_shader(test, &locations);
    if (bundle->through_gl) {
        Module *module = module_read(&test->spirv, &(Error){0});
        char *glsl = module ? varyings_vertex_glsl(module, test, &(Error){0}) : NULL;
        fputs("static const char vertex_glsl[] =\n    ", out);
        print_string(out, glsl ? glsl : "");
        fputs(";\n\n", out);
        free(glsl);
        module_free(module);
    } else {
        print_words(out, "const uint32_t vertex_spirv", spirv.items, spirv.count);
    }
    VEC_FREE(&spirv);
    return text_format(
        "    .draw = {%u, %u, vertices, %u, %u, %#x, %s},\n", draw->width, draw->height,
        3 * draw_triangles(draw), draw_vertex_words(draw), locations << 1 | 1,
        bundle->through_gl ? ".glsl = vertex_glsl"
                           : ".spirv = vertex_spirv, .spirv_size = sizeof vertex_spirv");
}

static void print_case(FILE *out, const Bundle *bundle, const Case *test, const Case *probe,
                       bool probe_is_shader) {
    char *draw = case_stage(test) == SHADER_FRAGMENT ? print_draw(out, bundle, test) : NULL;
    fprintf(out, "const Case CASE = {\n%s", draw ? draw : "");
    free(draw);
    print_dispatch(out, "shader", test, bundle->through_gl);
    print_dispatch(out, "probe", probe, bundle->through_gl);
    fputs(bundle->repro->impossible_layout ? "    .probe_only = true,\n" : "", out);
    fputs(probe_is_shader ? "    .probe_is_shader = true,\n" : "", out);
    if (bundle->outcomes.count > 0) {
        fputs("    .outcomes = outcomes, .outcome_count = COUNT(outcomes),\n", out);
    }
    fputs("    .device = ", out);
    print_string(out, bundle->repro->route.device.name);
    fputs(",\n", out);
    print_environment(out, &bundle->repro->route.settings.environment);
    Error ignored;
    Module *module = bundle->through_gl ? NULL : module_read(&test->spirv, &ignored);
    if (module) {
        print_needs(out, bundle, test, module);
    }
    module_free(module);
    fputs("};\n\n", out);
}

char *export_c_program(const Bundle *bundle) {
    bool gl = bundle->through_gl;
    Case test = gl ? bundle->repro->input : bundle->subject;
    test.spirv = *bundle_dispatched(bundle);
    bool probe_is_shader = false;
    Case probe = make_probe(bundle, &probe_is_shader);
    char *probe_glsl = gl ? gl_probe(&bundle->entry) : NULL;
    const char *source = artefacts_source_text(&bundle->repro->earlier);
    const char *glsl = source ? source : probe_glsl;
    TextStream text;
    text_open(&text);
    print_heading(text.file, bundle);
    print_part(text.file, CASE_TYPES);
    print_part(text.file, gl ? "" : VULKAN_FEATURES);
    print_arrays(text.file, "shader", &test, gl ? glsl : NULL);
    if (bundle->outcomes.count > 0) {
        print_outcomes(text.file, &test, &bundle->outcomes);
    }
    print_arrays(text.file, "probe", &probe, probe_glsl);
    print_case(text.file, bundle, &test, &probe, probe_is_shader);
    fputs("// The rest is the same in every such program.", text.file);
    print_part(text.file, CHECKER);
    print_host(text.file, &test, gl);
    free(probe_glsl);
    case_free(&probe);
    return text_close(&text);
}
