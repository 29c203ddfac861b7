// repro.amber: the case in AmberScript.
#include "program/source.h"
#include "triage/export/bundle.h"

#include <ctype.h>
#include <spirv-tools/libspirv.h>

enum {
    WORDS_A_LINE = 8,
};

// Amber has no comparison between the words of a buffer, so a second shader does that.
static const char LAYOUT_CHECKER[] =
    "#version 450\n"
    "layout(binding = 0) buffer Places { uint places[]; };\n"
    "layout(binding = 1) buffer Count { uint impossible; };\n"
    "void main() {\n"
    "    for (uint i = 0; i < INVOCATIONS; i++) {\n"
    "        uint size = places[i] >> 8 & 255;\n"
    "        bool bad = (places[i] & 255) >= size || size != (places[0] >> 8 & 255);\n"
    "        for (uint other = 0; other < i; other++) bad = bad || places[other] == places[i];\n"
    "        impossible += uint(bad);\n"
    "    }\n"
    "}\n";

// As Amber does it for a TARGET_ENV of spv1.N: with none of Vulkan's freedoms of block layout.
static bool passes_ambers_validator(const Words *spirv) {
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    bool valid = spvValidateBinary(context, spirv->items, spirv->count, NULL) == SPV_SUCCESS;
    spvContextDestroy(context);
    return valid;
}

const char *export_amber_excuse(const Bundle *bundle) {
    return passes_ambers_validator(bundle_dispatched(bundle))
               ? NULL
               : "The module passes spirv-val for Vulkan with --scalar-block-layout, which Amber "
                 "cannot ask for.";
}

const char *export_amber_flags(const Bundle *bundle) {
    static const char *const FLAGS[][2] = {{"-d -v 1.1", "-d -v 1.1 --disable-spirv-val"},
                                           {"-d -v 1.2", "-d -v 1.2 --disable-spirv-val"},
                                           {"-d -v 1.3", "-d -v 1.3 --disable-spirv-val"}};
    uint32_t version = bundle_dispatched(bundle)->items[1];
    return FLAGS[(version >= SPIRV_VERSION(4)) + (version >= SPIRV_VERSION(6))]
                [export_amber_excuse(bundle) != NULL];
}

static void print_shader(FILE *out, const char *stage, const char *name, const Words *spirv) {
    Words named = export_name_ids(spirv);
    char *text = describe_assembly(&named);
    // Amber takes the first END for the end of the shader, even within a name.
    for (char *end = text; (end = strstr(end, "END"));) {
        end[2] = 'd';
    }
    fprintf(out, "SHADER %s %s SPIRV-ASM TARGET_ENV spv1.%u\n%sEND\n\n", stage, name,
            spirv->items[1] >> 8 & 0xff, text);
    free(text);
    VEC_FREE(&named);
}

static void print_buffer(FILE *out, const char *name, const Buffer *buffer) {
    if (buffer_has_sampler(buffer)) {
        amber_print_sampler(out, name, buffer);
    }
    if (buffer->format != SpvImageFormatUnknown) {
        amber_print_texels(out, name, buffer);
    }
    if (buffer->format != SpvImageFormatUnknown || buffer->kind == BUFFER_SAMPLER) {
        return;
    }
    size_t count = buffer_words(buffer);
    bool zeros = true;
    for (size_t i = 0; i < count; i++) {
        zeros &= buffer_word(buffer, i) == 0;
    }
    fprintf(out, "BUFFER %s DATA_TYPE uint32", name);
    if (zeros) {
        fprintf(out, " SIZE %zu FILL 0\n", MAX(count, 1));
        return;
    }
    fputs(" DATA", out);
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "%s%#x", i % WORDS_A_LINE ? " " : "\n  ", buffer_word(buffer, i));
    }
    fputs("\nEND\n", out);
}

static BufferName amber_name(const Buffer *buffer) {
    BufferName name;
    snprintf(name.text, sizeof name.text, "buffer%.32s", buffer_name(buffer).text);
    for (char *c = name.text; *c; c++) {
        *c = *c == '.' ? 's' : *c == ':' ? '_' : *c;
    }
    return name;
}

static void print_bindings(FILE *out, const Buffers *buffers) {
    static const char *const kinds[] = {
        "storage",       "uniform",       "storage_texel_buffer",   "uniform_texel_buffer",
        "storage_image", "sampled_image", "combined_image_sampler", "",
        "storage"};
    FOR_EACH (buffer, buffers) {
        if (buffer->element != 0 || buffer->kind == BUFFER_COLOR) {
            continue;
        }
        bool array = buffers_find(buffers, buffer->set, buffer->binding, 1) >= 0;
        bool sampler = buffer->kind == BUFFER_SAMPLER;
        fprintf(out, "  BIND %s%s", sampler ? "SAMPLER" : "BUFFER", array ? "_ARRAY" : "");
        int index = 0;
        for (uint32_t element = 0;
             (index = buffers_find(buffers, buffer->set, buffer->binding, element)) >= 0;
             element++) {
            fprintf(out, " %s%s", amber_name(&buffers->items[index]).text,
                    sampler ? "_sampler" : "");
        }
        fprintf(out, "%s%s", sampler ? "" : " AS ", kinds[buffer->kind]);
        if (buffer->kind == BUFFER_COMBINED_IMAGE) {
            fprintf(out, " SAMPLER %s_sampler", amber_name(buffer).text);
        }
        fprintf(out, " DESCRIPTOR_SET %u BINDING %u\n", buffer->set, buffer->binding);
    }
}

// Amber's expectations hold at one size, so it is required where they depend on it. Amber hangs on
// lavapipe 22 if asked for both features of size control, so full subgroups are then not asked for.
static SubgroupControl amber_control(const Bundle *bundle) {
    SubgroupControl control = bundle->subject.subgroup;
    // Few devices let a fragment shader's size be required.
    if (outcomes_vary(&bundle->outcomes) && !control.required &&
        bundle->entry.stage == SHADER_COMPUTE) {
        control.size = layout_subgroup_size(&bundle->outcomes.items[0].layout);
        control.required = true;
        control.varying = false;
    }
    control.full &= !control.required && !control.varying;
    return control;
}

// The vertex shader and its buffer, and the start of the pipeline.
static void print_draw(FILE *out, const Case *test) {
    const Draw *draw = &test->draw;
    uint32_t locations = 0;
    Words spirv = export_vertex_shader(test, &locations);
    fputc('\n', out);
    print_shader(out, "vertex", "feeder", &spirv);
    VEC_FREE(&spirv);
    Bytes vertices = {(uint8_t *)draw->vertices.items, draw->vertices.count * sizeof(uint32_t), 0};
    print_buffer(out, "vertices", &(Buffer){.data = vertices});
    // Amber's colour targets must start at location 0, and leave none out.
    uint32_t targets = 0;
    FOR_EACH (buffer, &test->buffers) {
        targets = buffer->kind == BUFFER_COLOR ? MAX(targets, buffer->binding + 1) : targets;
    }
    for (uint32_t i = 0; i < targets; i++) {
        if (buffers_find(&test->buffers, COLOR_SET, i, 0) < 0) {
            fprintf(out, "BUFFER buffercolor%u FORMAT R32_UINT\n", i);
        }
    }
    fprintf(out,
            "\nPIPELINE graphics pipeline\n  FRAMEBUFFER_SIZE %u %u\n"
            "  VIEWPORT -%d.0 -%d.0 SIZE %d.0 %d.0\n",
            draw->width, draw->height, DRAW_REACH, DRAW_REACH, 2 * DRAW_REACH, 2 * DRAW_REACH);
    for (uint32_t i = 0; i < targets; i++) {
        fprintf(out, "  BIND BUFFER buffercolor%u AS color LOCATION %u\n", i, i);
    }
    for (uint32_t i = 0; i <= draw->locations; i++) {
        if (i == 0 || locations >> (i - 1) & 1) {
            fprintf(
                out,
                "  VERTEX_DATA vertices LOCATION %u FORMAT R32G32B32A32_%s OFFSET %u STRIDE %u\n",
                i, i ? "UINT" : "SFLOAT", 4 * LOCATION_WORDS * i, 4 * draw_vertex_words(draw));
        }
    }
    fputs("  ATTACH feeder\n", out);
}

static void print_pipeline(FILE *out, const Case *test, SubgroupControl control,
                           const char *entry) {
    bool drawn = case_stage(test) == SHADER_FRAGMENT;
    if (drawn) {
        print_draw(out, test);
    }
    fputs(drawn ? "  ATTACH shader" : "\nPIPELINE compute pipeline\n  ATTACH shader", out);
    if (strcmp(entry, "main") != 0) {
        fprintf(out, " ENTRY_POINT %s", entry);
    }
    FOR_EACH (constant, &test->spec_constants) {
        fprintf(out, " \\\n    SPECIALIZE %u AS uint32 %u", constant->id, (uint32_t)constant->bits);
    }
    fputc('\n', out);
    if (control.required) {
        fprintf(out, "  SUBGROUP shader\n    REQUIRED_SIZE %u\n  END\n", control.size);
    } else if (control.varying || control.full) {
        fprintf(out, "  SUBGROUP shader\n    %s on\n  END\n",
                control.full ? "FULLY_POPULATED" : "VARYING_SIZE");
    }
    print_bindings(out, &test->buffers);
    fputs(test->push_constants.count ? "  BIND BUFFER push AS push_constant\n" : "", out);
    if (drawn) {
        fprintf(out, "END\n\nRUN pipeline DRAW_ARRAY AS TRIANGLE_LIST START_IDX 0 COUNT %u\n\n",
                3 * draw_triangles(&test->draw));
    } else {
        fprintf(out, "END\n\nRUN pipeline %u %u %u\n\n", test->groups[0], test->groups[1],
                test->groups[2]);
    }
}

static bool is_bounded_float(const Check *check, const Buffer *buffer) {
    return check->mask == 0 && buffer->format == SpvImageFormatUnknown;
}

// Amber compares a buffer's words as one type, so floats are checked in a copy.
static void print_float_expectations(FILE *out, const Case *test, const LayoutOutcome *outcome) {
    const Buffer *copied = NULL;
    FOR_EACH (check, &outcome->checks) {
        const Buffer *buffer = &test->buffers.items[check->buffer];
        BufferName name = amber_name(buffer);
        if (!is_bounded_float(check, buffer)) {
            continue;
        }
        if (buffer != copied) {
            fprintf(out, "BUFFER %s_floats DATA_TYPE float SIZE %zu FILL 0\nCOPY %s TO %s_floats\n",
                    name.text, buffer_words(buffer), name.text, name.text);
            copied = buffer;
        }
        fprintf(out, "EXPECT %s_floats IDX %zu TOLERANCE %#.17g EQ %#.17g\n", name.text,
                check->word * 4, check->tolerance, float_from_bits(check->expected, 32));
    }
}

// Says whether it could take every check: Amber compares only whole words.
static bool print_expectations(FILE *out, const Case *test, const LayoutOutcome *outcome) {
    const Check *previous = NULL;
    size_t run = 0;
    bool complete = true;
    FOR_EACH (check, &outcome->checks) {
        const Buffer *buffer = &test->buffers.items[check->buffer];
        if (buffer->format != SpvImageFormatUnknown) {
            fputs(previous ? "\n" : "", out);
            previous = NULL;
            complete &= amber_expect_texels(out, amber_name(buffer).text, buffer, check);
            continue;
        }
        if (check->mask != UINT32_MAX) {
            complete &= is_bounded_float(check, buffer);
            continue;
        }
        if (!previous || previous->buffer != check->buffer || previous->word + 1 != check->word ||
            run == WORDS_A_LINE) {
            fprintf(out, "%sEXPECT %s IDX %zu EQ", previous ? "\n" : "", amber_name(buffer).text,
                    check->word * 4);
            run = 0;
        }
        fprintf(out, " %u", check->expected);
        previous = check;
        run++;
    }
    fputc('\n', out);
    print_float_expectations(out, test, outcome);
    return complete;
}

static void print_layout_check(FILE *out, const Bundle *bundle) {
    char *define = text_format("INVOCATIONS=%uu", bundle->entry.invocations);
    SourceOptions options = {.defines = (const char *[]){define}, .define_count = 1};
    Words spirv;
    Error ignored;
    if (source_compile(LANGUAGE_GLSL, LAYOUT_CHECKER, &options, &spirv, &ignored)) {
        fputs("# Counts the invocations that lack a lane of their own.\n", out);
        print_shader(out, "compute", "checker", &spirv);
        VEC_FREE(&spirv);
    }
    int record = MAX(case_layout_buffer(&bundle->subject), 0);
    fprintf(out,
            "BUFFER impossible DATA_TYPE uint32 SIZE 1 FILL 0\n\n"
            "PIPELINE compute check\n  ATTACH checker\n"
            "  BIND BUFFER %s AS storage DESCRIPTOR_SET 0 BINDING 0\n"
            "  BIND BUFFER impossible AS storage DESCRIPTOR_SET 0 BINDING 1\nEND\n\n"
            "RUN check 1 1 1\n\nEXPECT impossible IDX 0 EQ 0\n",
            amber_name(&bundle->subject.buffers.items[record]).text);
    free(define);
}

// Says whether Amber can enable them all.
static bool print_needs(FILE *out, const Case *test, const Module *module,
                        SubgroupControl control) {
    VulkanNeeds needs = {0};
    vulkan_needs_add(&needs, test, module);
    for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
        // Amber enables size control for the feature below.
        if (needs.extensions[extension] && extension != EXTENSION_SIZE_CONTROL) {
            fprintf(out, "DEVICE_EXTENSION %s\n", extension_info(extension)->name);
        }
    }
    FeatureSet features = case_features(test, module);
    bool complete = true;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        const Need *need = features & FEATURE_BIT(feature) ? export_need(feature) : &(Need){0};
        if (need->amber) {
            fprintf(out, "%s\n", need->amber);
        } else if (need->beyond_amber) {
            fprintf(out, "# Amber cannot enable the feature for %s; repro.c does.\n",
                    feature_name(feature));
            complete = false;
        }
    }
    if (control.required || control.varying || control.full) {
        fprintf(out, "DEVICE_FEATURE SubgroupSizeControl.%s\n",
                control.full ? "computeFullSubgroups" : "subgroupSizeControl");
    }
    fputc('\n', out);
    return complete;
}

static const char *find_obstacle(const Case *test, const char *entry) {
    FOR_EACH (constant, &test->spec_constants) {
        if (constant->size != 4) {
            return "Amber has only 32-bit specialization constants";
        }
    }
    FOR_EACH (buffer, &test->buffers) {
        const char *obstacle = amber_texel_obstacle(buffer);
        if (obstacle) {
            return obstacle;
        }
        int first = buffers_find(&test->buffers, buffer->set, buffer->binding, 0);
        if (buffer->kind == BUFFER_COMBINED_IMAGE && first >= 0) {
            Sampler shared = test->buffers.items[first].sampler;
            if (shared.linear != buffer->sampler.linear || shared.wrap != buffer->sampler.wrap) {
                return "Amber has one sampler for a whole array of images";
            }
        }
    }
    for (const char *c = entry; *c; c++) {
        if ((!isalnum((unsigned char)*c) && *c != '_') || text_starts_with(c, "END")) {
            return "Amber cannot name the entry point";
        }
    }
    return test->addresses.count > 0 ? "Amber cannot pass device addresses" : NULL;
}

static void print_script(FILE *out, const Bundle *bundle, const Case *test, const Module *module,
                         const char *entry, const char **why) {
    fputs("#!amber\n# ", out);
    for (const char *c = bundle->finding->title; *c; c++) {
        fputc(isprint((unsigned char)*c) ? *c : '_', out);
    }
    fprintf(out, "\n#\n#     amber %s repro.amber\n", export_amber_flags(bundle));
    const char *excuse = export_amber_excuse(bundle);
    fprintf(out, excuse ? "#\n# %s\n\n" : "%s\n", excuse ? excuse : "");
    SubgroupControl control = amber_control(bundle);
    if (!print_needs(out, test, module, control)) {
        *why = "Amber cannot enable all of its features";
    }
    print_shader(out, shader_stage_name(case_stage(test)), "shader", &test->spirv);
    FOR_EACH (buffer, &test->buffers) {
        print_buffer(out, amber_name(buffer).text, buffer);
    }
    if (test->push_constants.count > 0) {
        print_buffer(out, "push", &(Buffer){.data = test->push_constants});
    }
    print_pipeline(out, test, control, entry);
    if (bundle->repro->impossible_layout) {
        print_layout_check(out, bundle);
    } else if (bundle->outcomes.count > 0 &&
               !print_expectations(out, test, bundle->outcomes.items)) {
        *why = *why ? *why : "it checks only the words that are exact as a whole";
    }
}

char *export_amber_script(const Bundle *bundle, const char **why) {
    Case test = bundle->subject;
    test.spirv = *bundle_dispatched(bundle);
    char *entry = export_entry_name(&test);
    *why = bundle->repro->impossible_layout && case_stage(&test) == SHADER_FRAGMENT
               ? "Amber cannot check the lanes of a draw"
               : find_obstacle(&test, entry);
    Error ignored;
    Module *module = *why ? NULL : module_read(&test.spirv, &ignored);
    char *script = NULL;
    if (module) {
        TextStream text;
        text_open(&text);
        print_script(text.file, bundle, &test, module, entry, why);
        script = text_close(&text);
    }
    module_free(module);
    free(entry);
    return script;
}
