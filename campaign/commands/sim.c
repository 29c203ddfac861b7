// wavefuzz sim: a drop-in replacement for LLVM's spirv-sim. Its tests match on that tool's
// messages, so those are part of the interface, as is its one exit status for every failure.
#include "oracle/sim.h"
#include "campaign/commands/commands.h"
#include "cli/source_flags.h"

#include <errno.h>
#include <inttypes.h>

enum {
    EXIT_SIM_FAILED = 1,
    VERBOSE_STEP_LIMIT = 100000,
};

typedef struct {
    const char *input;
    const char *function;
    const char *wave;
    const char *expects;
    bool verbose;
    SourceFlags source;
} Options;

typedef VEC(int64_t) Values;

// An empty value must reach the checks below, to get spirv-sim's message.
static bool flag_any_text(const char *text, void *field, Error *error) {
    (void)error;
    *(const char **)field = text;
    return true;
}

static const Flag FLAGS[] = {
    {"input", 'i', "FILE",
     "SPIR-V assembly, a binary or source text; - is standard input (the default)", flag_any_text,
     offsetof(Options, input)},
    {"function", 'f', "NAME", "the function to run, by its OpName", flag_any_text,
     offsetof(Options, function)},
    {"wave", 'w', "N", "how many lanes (default: 32)", flag_any_text, offsetof(Options, wave)},
    {"expects", 'e', "A,B,...", "the value that each lane should return", flag_any_text,
     offsetof(Options, expects)},
    {"verbose", 'v', NULL, "print each instruction with its lanes and results", flag_true,
     offsetof(Options, verbose)},
    {"dxc", 0, "'PATH [FLAG]...'", "compile HLSL with this dxc", flag_command,
     offsetof(Options, source.commands[COMPILER_DXC])},
    {0},
};

static const Usage USAGE = {
    .synopsis = "--function=NAME --wave=N --expects=A,B,... -i FILE",
    .description = "Runs a function without parameters on one wave, under maximal reconvergence.\n"
                   "Like LLVM's spirv-sim, it exits with 0 if each lane returns what is expected,\n"
                   "and with 1 otherwise.\n",
    .examples = "wavefuzz sim --function=simple --wave=4 --expects=0,1,2,0 -i test.spvasm\n",
};

// Whole decimal numbers with commas between them, and perhaps spaces.
static bool parse_values(const char *text, Values *values) {
    for (;;) {
        char *end = NULL;
        errno = 0;
        bool negative = text[strspn(text, " ")] == '-';
        int64_t value = negative ? strtoll(text, &end, 10) : (int64_t)strtoull(text, &end, 10);
        if (end == text || errno != 0) {
            return false;
        }
        VEC_PUSH(values, value);
        text = end + strspn(end, " ");
        if (*text != ',') {
            return *text == 0;
        }
        text++;
    }
}

static bool complain(const char *message) {
    cli_print(stderr, "%s\n", message);
    return false;
}

static bool check_options(const Options *options, Values *expected) {
    if (!options->expects || !parse_values(options->expects, expected)) {
        return complain("Invalid format for --expects/-e flag.");
    }
    if (!options->function) {
        return complain("Invalid format for --function/-f flag.");
    }
    Values wave = {0};
    bool is_number = parse_values(options->wave, &wave) && wave.count == 1;
    bool matches = is_number && wave.items[0] == (int64_t)expected->count;
    VEC_FREE(&wave);
    if (!is_number) {
        return complain("Invalid format for --wave/-w flag.");
    }
    if (!matches) {
        return complain("Wave size != expected result array size");
    }
    return expected->count <= MAX_SUBGROUP_SIZE || complain("A wave has at most 128 lanes.");
}

static Module *load(const Options *options, Words *spirv) {
    const char *path = strcmp(options->input, "-") == 0 ? "/dev/stdin" : options->input;
    Error error;
    Module *module = NULL;
    if (source_from_flags(path, &options->source, spirv, &(SourceFacts){0}, &error)) {
        module = module_read(spirv, &error);
    }
    if (!module) {
        puts("Invalid input. Expected a text SPIR-V module.");
        complain(error.message);
    }
    return module;
}

// A name that glslang has mangled, such as "simple(", is also found by its first part too.
static Id find_function(const Module *module, const char *wanted) {
    TextStream known;
    text_open(&known);
    Id found = 0;
    FOR_EACH_FUNCTION (function, module) {
        char *name = reflect_name(module, function->def->id);
        size_t length = strlen(wanted);
        if (name && strncmp(name, wanted, length) == 0 &&
            (!name[length] || strcmp(name + length, "(") == 0)) {
            found = function->def->id;
        }
        if (name) {
            fprintf(known.file, " - %s\n", name);
        }
        free(name);
    }
    char *list = text_close(&known);
    if (!found) {
        cli_print(stderr, "'%s' function not found. Known functions are:\n%s", wanted, list);
    }
    free(list);
    return found;
}

static void print_step(const Words *spirv, const TraceStep *step, uint32_t lanes) {
    const char *separator = "";
    fputs("Executing with lanes {", stdout);
    for (uint32_t lane = 0; lane < lanes; lane++) {
        if (step->active[lane]) {
            printf("%s%u", separator, lane);
            separator = ", ";
        }
    }
    char *text = spirv_instruction_text(spirv, step->position);
    cli_print(stdout, "}: %s\n", text ? text : "?");
    free(text);
    for (uint32_t component = 0; component < step->type.components; component++) {
        for (uint32_t lane = 0; lane < lanes; lane++) {
            uint64_t bits = step->values[component * lanes + lane];
            uint32_t width = scalar_bits(step->type.scalar);
            fputs(lane == 0 ? "   = [" : ", ", stdout);
            if (!step->active[lane]) {
                putchar('-');
            } else if (scalar_is_float(step->type.scalar)) {
                printf("%g", float_from_bits(bits, width));
            } else if (scalar_is_signed(step->type.scalar)) {
                printf("%" PRId64, bits_signed(bits, width));
            } else {
                printf("%" PRIu64, bits);
            }
        }
        puts("]");
    }
}

static void print_values(const int64_t *values, size_t count, const char *after) {
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, "%s%" PRId64, i == 0 ? "[" : ", ", values[i]);
    }
    fprintf(stderr, "]%s", after);
}

static bool run_wave(const Words *spirv, Id function, const Values *expected, bool verbose) {
    uint32_t lanes = (uint32_t)expected->count;
    int64_t results[MAX_SUBGROUP_SIZE];
    Trace trace = {.step_limit = VERBOSE_STEP_LIMIT};
    Error error;
    bool ran = simulate_function(spirv, function, lanes, results, verbose ? &trace : NULL, &error);
    FOR_EACH (step, &trace.steps) {
        print_step(spirv, step, lanes);
    }
    trace_free(&trace);
    if (!ran) {
        return complain(error.message);
    }
    for (uint32_t lane = 0; lane < lanes; lane++) {
        if (results[lane] != expected->items[lane]) {
            complain("Expected != Observed");
            print_values(expected->items, lanes, " != ");
            print_values(results, lanes, "\n");
            return false;
        }
    }
    return true;
}

int command_sim(int argc, char **argv) {
    Options options = {.input = "-", .wave = "32", .source.keep_functions = true};
    cli_parse(argc, argv, &USAGE,
              FLAG_GROUPS({"Options", FLAGS, &options}, source_flags(&options.source)));
    Values expected = {0};
    Words spirv = {0};
    Module *module = check_options(&options, &expected) ? load(&options, &spirv) : NULL;
    Id function = module ? find_function(module, options.function) : 0;
    bool passed = function && run_wave(&spirv, function, &expected, options.verbose);
    module_free(module);
    VEC_FREE(&spirv);
    VEC_FREE(&expected);
    source_flags_free(&options.source);
    return passed ? EXIT_SUCCESS : EXIT_SIM_FAILED;
}
