#include "cli/generator_flags.h"

#include <fnmatch.h>

enum {
    LEAST_INSTRUCTIONS = 30, // recording the layout and storing one result take about as many
};

static const char *op_name(GroupOp op) {
    return group_op_info(op)->name;
}

Vocabulary generator_flag_vocabulary(const char *flag) {
    Vocabulary vocabulary = {0};
#define VOCABULARY(of_flag, singular, name_of, Type, total)              \
    for (size_t i = 0; i < (total) && strcmp(flag, of_flag) == 0; i++) { \
        vocabulary.noun = singular;                                      \
        vocabulary.names[vocabulary.count++] = name_of((Type)i);         \
    }
    VOCABULARY("ops", "op", op_name, GroupOp, GROUP_OP_COUNT)
    VOCABULARY("forms", "form", group_form_name, GroupForm, FORM_COUNT)
    VOCABULARY("types", "type", scalar_name, Scalar, SCALAR_COUNT)
    VOCABULARY("modes", "mode", reconvergence_name, Reconvergence, MODE_COUNT)
    VOCABULARY("avoid", "trait", trait_name, Trait, TRAIT_COUNT)
    VOCABULARY("shader", "stage", shader_stage_name, ShaderStage, SHADER_STAGE_COUNT)
#undef VOCABULARY
    return vocabulary;
}

static bool refuse_name(const Vocabulary *vocabulary, const char *typed, Error *error) {
    const char *nearest = cli_nearest(typed, vocabulary->names, vocabulary->count);
    TextStream known;
    text_open(&known);
    if (nearest) {
        fprintf(known.file, "did you mean '%s'? ", nearest);
    }
    fputs(nearest ? "Choose from" : "choose from", known.file);
    for (size_t i = 0; i < vocabulary->count; i++) {
        fprintf(known.file, "%s %s", i ? "," : "", vocabulary->names[i]);
    }
    char *text = text_close(&known);
    error_set(error, ERROR_INPUT, "unknown %s '%s'; %s", vocabulary->noun, typed, text);
    free(text);
    return false;
}

// Names and wildcards with commas between; "no-" before one takes it away. The first name that is
// added to a full set replaces it, so that a repeated flag adds up.
static bool parse_set(const Vocabulary *vocabulary, const char *text, uint64_t *set, Error *error) {
    char *copy = text_copy(text);
    char *rest = copy;
    bool known = true;
    while (known && rest) {
        const char *item = strsep(&rest, ",");
        item += strspn(item, " ");
        bool removes = text_starts_with(item, "no-");
        uint64_t matches = 0;
        for (size_t i = 0; i < vocabulary->count; i++) {
            bool match =
                fnmatch(removes ? item + 3 : item, vocabulary->names[i], FNM_CASEFOLD) == 0;
            matches |= (uint64_t)match << i;
        }
        known = matches != 0 || refuse_name(vocabulary, removes ? item + 3 : item, error);
        bool full = (size_t)__builtin_popcountll(*set) == vocabulary->count;
        *set = removes ? *set & ~matches : full ? matches : *set | matches;
    }
    free(copy);
    return known;
}

static bool parse_choice(const Vocabulary *vocabulary, const char *text, uint64_t *set,
                         Error *error) {
    return parse_set(vocabulary, text, set, error) &&
           (*set != 0 || FAIL(error, ERROR_INPUT, "'%s' leaves no %s", text, vocabulary->noun));
}

static bool flag_ops(const char *text, void *field, Error *error) {
    Vocabulary vocabulary = generator_flag_vocabulary("ops");
    return parse_choice(&vocabulary, text, field, error);
}

static bool flag_forms(const char *text, void *field, Error *error) {
    Vocabulary vocabulary = generator_flag_vocabulary("forms");
    return parse_choice(&vocabulary, text, field, error);
}

static bool flag_types(const char *text, void *field, Error *error) {
    Vocabulary vocabulary = generator_flag_vocabulary("types");
    return parse_choice(&vocabulary, text, field, error);
}

static bool flag_modes(const char *text, void *field, Error *error) {
    Vocabulary vocabulary = generator_flag_vocabulary("modes");
    GeneratorOptions *options = field;
    uint64_t modes = options->modes;
    bool parsed = parse_choice(&vocabulary, text, &modes, error);
    options->modes = (uint32_t)modes;
    return parsed;
}

static bool flag_avoid(const char *text, void *field, Error *error) {
    Vocabulary vocabulary = generator_flag_vocabulary("avoid");
    GeneratorOptions *options = field;
    uint64_t traits = options->avoided;
    bool parsed = parse_set(&vocabulary, text, &traits, error);
    options->avoided = (TraitSet)traits;
    return parsed;
}

static bool flag_instructions(const char *text, void *field, Error *error) {
    char *copy = text_copy(text);
    char *second = copy;
    const char *first = strsep(&second, "-");
    uint64_t least = 0;
    uint64_t most = 0;
    bool parsed =
        cli_parse_number(first, LEAST_INSTRUCTIONS, GENERATOR_MAX_INSTRUCTIONS, &least, error) &&
        cli_parse_number(second ? second : first, least, GENERATOR_MAX_INSTRUCTIONS, &most, error);
    free(copy);
    GeneratorOptions *options = field;
    options->min_instructions = (uint32_t)least;
    options->max_instructions = (uint32_t)most;
    return parsed;
}

bool flag_shader_stage(const char *text, void *field, Error *error) {
    Vocabulary vocabulary = generator_flag_vocabulary("shader");
    for (ShaderStage stage = 0; stage < SHADER_STAGE_COUNT; stage++) {
        if (strcasecmp(text, shader_stage_name(stage)) == 0) {
            *(ShaderStage *)field = stage;
            return true;
        }
    }
    return refuse_name(&vocabulary, text, error);
}

static bool flag_input_sets(const char *text, void *field, Error *error) {
    uint64_t count = 0;
    bool parsed = cli_parse_number(text, 1, GENERATOR_MAX_WORKGROUPS, &count, error);
    ((GeneratorOptions *)field)->workgroups = (uint32_t)count;
    return parsed;
}

GeneratorSettings generator_settings_defaults(void) {
    return (GeneratorSettings){generator_defaults(), bits_mask(GROUP_OP_COUNT),
                               bits_mask(FORM_COUNT), bits_mask(SCALAR_COUNT)};
}

FlagGroup generator_flags(GeneratorSettings *settings) {
    enum {
        OPTIONS = offsetof(GeneratorSettings, options),
    };
    static const Flag FLAGS[] = {
        {"shader", 0, "STAGE", "compute (the default) or fragment", flag_shader_stage,
         offsetof(GeneratorSettings, options.stage)},
        {"ops", 0, "LIST",
         "only these subgroup ops, such as iadd,ballot or 'shuffle*'; in any list, no-NAME leaves "
         "one out",
         flag_ops, offsetof(GeneratorSettings, ops)},
        {"forms", 0, "LIST",
         "for ops with several forms, only these: plain, inclusive, exclusive, clustered, "
         "partitioned, partitioned-inclusive, partitioned-exclusive",
         flag_forms, offsetof(GeneratorSettings, forms)},
        {"types", 0, "LIST",
         "for ops that move or combine values, only these: bool, u8, i8, u16, i16, u32, i32, u64, "
         "i64, f16, f32, f64",
         flag_types, offsetof(GeneratorSettings, scalars)},
        {"modes", 0, "LIST", "only these reconvergence modes: core, subgroup-uniform, maximal",
         flag_modes, OPTIONS},
        {"avoid", 0, "LIST",
         "no program has these traits, such as switch or divergent-loop-exit; see "
         "docs/generator.md",
         flag_avoid, OPTIONS},
        {"instructions", 0, "N[-M]", "about how long a program is (default 200-400)",
         flag_instructions, OPTIONS},
        {"input-sets", 0, "N",
         "workgroups in a dispatch, or triangles in a draw, each with other inputs (default 64)",
         flag_input_sets, OPTIONS},
        {0},
    };
    return (FlagGroup){"Programs", FLAGS, settings};
}

static bool has_several(uint32_t set) {
    return (set & (set - 1)) != 0;
}

bool generator_narrow(const GeneratorSettings *settings, Target *target, Error *error) {
    if (settings->options.stage == SHADER_FRAGMENT) {
        if (settings->options.workgroups > GENERATOR_MAX_TRIANGLES) {
            return FAIL(error, ERROR_INPUT, "a draw has at most %d input sets",
                        GENERATOR_MAX_TRIANGLES);
        }
        if (!target_has(target, FEATURE_FRAGMENT) || target->subgroup_size < QUAD_SIZE) {
            return FAIL(error, ERROR_MACHINE, "it lacks %s%s", feature_name(FEATURE_FRAGMENT),
                        target->subgroup_size < QUAD_SIZE ? " at a subgroup size below 4" : "");
        }
        target->features &= ~COMPUTE_ONLY_OPS;
    }
    bool any = false;
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        OpSupport *support = &target->ops[op];
        if (!(settings->ops >> op & 1)) {
            support->scalars = 0;
        }
        if (group_op_takes_vectors(op) || has_several(group_op_info(op)->scalars)) {
            support->scalars &= (ScalarSet)settings->scalars;
        }
        if (has_several(group_op_forms(op))) {
            support->forms &= (FormSet)settings->forms;
        }
        any |= generator_op_support(target, op).scalars != 0;
    }
    if (!any) {
        return FAIL(error, ERROR_MACHINE, "it has no op that --ops, --forms and --types all allow");
    }
    return (settings->options.modes & generator_modes(target)) != 0 ||
           FAIL(error, ERROR_MACHINE, "it has none of the reconvergence modes that --modes allows");
}
