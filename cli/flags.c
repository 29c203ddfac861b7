// Flags: reading them with getopt_long, and their values.
#include "cli/syntax.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>

enum {
    FIRST_LONG_CODE = 256, // getopt_long gives a letter for a short flag, and this + i for a long
    MAX_DURATION_DAYS = 3650,
};

bool cli_parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number,
                      Error *error) {
    bool hexadecimal = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, hexadecimal ? 16 : 10);
    if (!isdigit((unsigned char)text[0]) || *end || errno || value < least || value > most) {
        return FAIL(error, ERROR_INPUT, "'%s' is not a whole number from %" PRIu64 " to %" PRIu64,
                    text, least, most);
    }
    *number = value;
    return true;
}

bool flag_duration(const char *text, void *field, Error *error) {
    static const struct {
        const char *suffix;
        double seconds;
    } UNITS[] = {{"", 1}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}};
    const char *suffix = text + strspn(text, "0123456789.");
    char *end = NULL;
    double number = strtod(text, &end);
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        double value = number * UNITS[i].seconds;
        if (end == suffix && strcmp(suffix, UNITS[i].suffix) == 0 && value > 0 &&
            value <= MAX_DURATION_DAYS * 86400.0) {
            *(double *)field = value;
            return true;
        }
    }
    return FAIL(error, ERROR_INPUT,
                "'%s' is not a time such as 90, 10m, 8h or 2d, above 0 and up to %dd", text,
                MAX_DURATION_DAYS);
}

bool flag_true(const char *text, void *field, Error *error) {
    (void)text;
    (void)error;
    *(bool *)field = true;
    return true;
}

bool flag_false(const char *text, void *field, Error *error) {
    (void)text;
    (void)error;
    *(bool *)field = false;
    return true;
}

bool flag_text(const char *text, void *field, Error *error) {
    *(const char **)field = text;
    return *text || FAIL(error, ERROR_INPUT, "the value is empty");
}

bool flag_texts(const char *text, void *field, Error *error) {
    VEC_PUSH((Texts *)field, text);
    return *text || FAIL(error, ERROR_INPUT, "the value is empty");
}

static bool parse_word(const char *text, uint32_t least, uint32_t *word, Error *error) {
    uint64_t number = 0;
    bool ok = cli_parse_number(text, least, UINT32_MAX, &number, error);
    *word = (uint32_t)number;
    return ok;
}

bool flag_u32(const char *text, void *field, Error *error) {
    return parse_word(text, 0, field, error);
}

bool flag_count(const char *text, void *field, Error *error) {
    return parse_word(text, 1, field, error);
}

bool flag_u64(const char *text, void *field, Error *error) {
    return cli_parse_number(text, 0, UINT64_MAX, field, error);
}

typedef struct {
    const Flag *flag;
    void *field;
} BoundFlag;

// A command's flags as getopt_long wants them. The three arrays go in step.
typedef struct {
    VEC(BoundFlag) bound;
    VEC(struct option) options;
    Texts names;
    VEC(char) letters;
} FlagTable;

static void table_add(FlagTable *table, const Flag *flag, void *field) {
    int code = FIRST_LONG_CODE + (int)table->bound.count;
    VEC_PUSH(&table->bound, (BoundFlag){flag, field});
    VEC_PUSH(&table->options, (struct option){flag->name, flag->value != NULL, NULL, code});
    VEC_PUSH(&table->names, flag->name);
    if (flag->letter) {
        VEC_PUSH(&table->letters, flag->letter);
    }
    if (flag->letter && flag->value) {
        VEC_PUSH(&table->letters, ':');
    }
}

static const BoundFlag *table_find(const FlagTable *table, int code) {
    if (code >= FIRST_LONG_CODE) {
        return &table->bound.items[code - FIRST_LONG_CODE];
    }
    for (size_t i = 0; code && i < table->bound.count; i++) {
        if (table->bound.items[i].flag->letter == code) {
            return &table->bound.items[i];
        }
    }
    return NULL;
}

static void table_free(FlagTable *table) {
    VEC_FREE(&table->bound);
    VEC_FREE(&table->options);
    VEC_FREE(&table->names);
    VEC_FREE(&table->letters);
}

static int refuse_unknown(const FlagTable *table, const char *argument) {
    const char *start = argument + strspn(argument, "-");
    char *typed = text_format("%.*s", (int)strcspn(start, "="), start);
    const char *nearest = cli_nearest(typed, table->names.items, table->names.count);
    int status = nearest ? cli_usage_error("unknown flag --%s; did you mean --%s?", typed, nearest)
                         : cli_usage_error("unknown flag --%s", typed);
    free(typed);
    return status;
}

// getopt_long takes any unique prefix of a name, but a script that used one would break as soon
// as a later release gained a flag with the same beginning.
static bool is_abbreviated(const char *argument, const Flag *flag) {
    return strcspn(argument + 2, "=") != strlen(flag->name);
}

// Acts on what getopt_long has just returned. Gives 0, or the exit status.
static int apply_flag(const FlagTable *table, int code, char **argv) {
    const BoundFlag *bound = table_find(table, code == '?' || code == ':' ? optopt : code);
    const char *argument = argv[optind - (optarg && optarg == argv[optind - 1] ? 2 : 1)];
    if (!bound && optopt) {
        // Within a word such as "-time", optind stays at that word.
        const char *word = argv[optind] ? argv[optind] : "";
        bool one_dash = word[0] == '-' && word[1] == optopt && word[2];
        const char *nearest =
            one_dash ? cli_nearest(word + 1, table->names.items, table->names.count) : NULL;
        return nearest ? cli_usage_error("unknown flag %s; did you mean --%s?", word, nearest)
                       : cli_usage_error("unknown flag -%c", optopt);
    }
    if (!bound || (code >= FIRST_LONG_CODE && is_abbreviated(argument, bound->flag))) {
        return refuse_unknown(table, argument);
    }
    const Flag *flag = bound->flag;
    if (code == ':') {
        return cli_usage_error("--%s needs a value: %s", flag->name, flag->value);
    }
    if (code == '?') {
        return cli_usage_error("--%s takes no value", flag->name);
    }
    Error error;
    if (!flag->parse(optarg, bound->field, &error)) {
        error_prefix(&error, "--%s", flag->name);
        return cli_fail(&error);
    }
    return 0;
}

static int check_operands(const Usage *usage, Operands operands) {
    if (operands.count < usage->min_operands) {
        return cli_usage_error("too few arguments; it takes %s", usage->synopsis);
    }
    if (operands.count > usage->max_operands) {
        return cli_usage_error("unexpected argument '%s'", operands.items[usage->max_operands]);
    }
    for (size_t i = 0; i < operands.count; i++) {
        if (!*operands.items[i]) {
            return cli_usage_error("argument %zu is empty", i + 1);
        }
    }
    return 0;
}

static Describer *describer;
static const void *describer_context;

void syntax_describe(const Command *command, Describer *describe, const void *context) {
    describer = describe;
    describer_context = context;
    command->run(1, (char *[]){(char *)command->name, NULL});
}

Operands cli_parse(int argc, char **argv, const Usage *usage, const FlagGroup *groups,
                   size_t group_count) {
    const Syntax syntax = {usage, groups, group_count};
    if (describer) {
        describer(&syntax, describer_context);
        exit(EXIT_NOTHING_FOUND);
    }
    static const Flag HELP = {"help", 'h', NULL, "", flag_true, 0};
    static const Flag MANUAL = {"man", 0, NULL, "", flag_true, 0};
    static const Flag VERSION = {"version", 0, NULL, "", flag_true, 0};
    bool help = false;
    bool manual = false;
    bool version = false;
    FlagTable table = {0};
    VEC_PUSH(&table.letters, ':');
    table_add(&table, &HELP, &help);
    table_add(&table, &MANUAL, &manual);
    table_add(&table, &VERSION, &version);
    for (size_t i = 0; i < group_count; i++) {
        for (const Flag *flag = groups[i].flags; flag->name; flag++) {
            table_add(&table, flag, (char *)groups[i].settings + flag->offset);
        }
    }
    VEC_PUSH(&table.options, (struct option){0});
    VEC_PUSH(&table.letters, '\0');

    optind = 0;
    int status = 0;
    while (status == 0 && !help) {
        int code = getopt_long(argc, argv, table.letters.items, table.options.items, NULL);
        if (code == -1) {
            break;
        }
        status = apply_flag(&table, code, argv);
    }
    table_free(&table);
    Operands operands = {argv + optind, (size_t)(argc - optind)};
    if (help) {
        help_print_command(&syntax);
    } else if (manual) {
        manual_print_command(&syntax);
    } else if (version) {
        help_print_version();
    } else if (status == 0) {
        status = check_operands(usage, operands);
    }
    if (status || help || manual || version) {
        exit(cli_finish(status));
    }
    return operands;
}
