// spirv-opt: its two recipes, and lists of passes.
#include "backends/stages/steps.h"
#include "program/optimize.h"

#include <ctype.h>
#include <xxhash.h>

// Those that must keep the meaning of any compute shader, and that SPIRV-Tools 2023.1 has.
static const char *const PASSES[] = {
    "ccp",
    "cfg-cleanup",
    "code-sink",
    "combine-access-chains",
    "compact-ids",
    "convert-local-access-chains",
    "copy-propagate-arrays",
    "eliminate-dead-branches",
    "eliminate-dead-code-aggressive",
    "eliminate-dead-const",
    "eliminate-dead-functions",
    "eliminate-dead-inserts",
    "eliminate-local-single-block",
    "eliminate-local-single-store",
    "fold-spec-const-op-composite",
    "if-conversion",
    "inline-entry-points-exhaustive",
    "local-redundancy-elimination",
    "loop-fission=16",
    "loop-fusion=64",
    "loop-invariant-code-motion",
    "loop-peeling",
    "loop-unroll",
    "loop-unroll-partial=2",
    "loop-unswitch",
    "merge-blocks",
    "merge-return",
    "private-to-local",
    "reduce-load-size",
    "redundancy-elimination",
    "remove-duplicates",
    "scalar-replacement",
    "simplify-instructions",
    "ssa-rewrite",
    "strength-reduction",
    "unify-const",
    "vector-dce",
};

enum {
    MAX_RANDOM_PASSES = 12
};

static bool check(const StageCall *call, Error *error) {
    bool item_begun = !call->argument;
    for (const char *at = call->argument; at && *at; at++) {
        if (*at == ',' ? !item_begun : !isalnum((unsigned char)*at) && !strchr("-=._", *at)) {
            item_begun = false;
            break;
        }
        item_begun = *at != ',';
    }
    return item_begun || FAIL(error, ERROR_INPUT,
                              "opt takes -O, -Os, random or passes with commas between, not '%s'",
                              call->argument);
}

// The module is the seed, so a case meets the same passes in every run.
static char *choose_passes(const char *argument, const Words *spirv) {
    if (argument && strcmp(argument, "random") != 0) {
        return text_copy(argument);
    }
    Random random = {XXH3_64bits(spirv->items, spirv->count * 4)};
    if (!argument && random_below(&random, 2)) {
        return text_copy(random_below(&random, 2) ? "-O" : "-Os");
    }
    TextStream list;
    text_open(&list);
    for (uint32_t left = 1 + random_below(&random, MAX_RANDOM_PASSES); left > 0; left--) {
        fprintf(list.file, "%s%s", PASSES[random_below(&random, COUNT_OF(PASSES))],
                left > 1 ? "," : "");
    }
    return text_close(&list);
}

// As SPIRV-Tools 2026 has them. The reducer keeps such a list only if it still shows the bug.
static const char *spell_out(const char *argument) {
    static const char PERFORMANCE[] =
        "eliminate-dead-branches,merge-return,inline-entry-points-exhaustive,"
        "eliminate-dead-functions,eliminate-dead-code-aggressive,private-to-local,"
        "eliminate-local-single-block,eliminate-local-single-store,"
        "eliminate-dead-code-aggressive,scalar-replacement=0,convert-local-access-chains,"
        "eliminate-local-single-block,eliminate-local-single-store,"
        "eliminate-dead-code-aggressive,ssa-rewrite,eliminate-dead-code-aggressive,ccp,"
        "eliminate-dead-code-aggressive,loop-unroll,eliminate-dead-branches,"
        "redundancy-elimination,combine-access-chains,simplify-instructions,scalar-replacement=0,"
        "convert-local-access-chains,eliminate-local-single-block,eliminate-local-single-store,"
        "eliminate-dead-code-aggressive,ssa-rewrite,eliminate-dead-code-aggressive,vector-dce,"
        "eliminate-dead-inserts,eliminate-dead-branches,simplify-instructions,if-conversion,"
        "copy-propagate-arrays,reduce-load-size,eliminate-dead-code-aggressive,merge-blocks,"
        "redundancy-elimination,eliminate-dead-branches,merge-blocks,simplify-instructions";
    static const char SIZE[] =
        "eliminate-dead-branches,merge-return,inline-entry-points-exhaustive,"
        "eliminate-dead-functions,private-to-local,scalar-replacement=0,ssa-rewrite,ccp,"
        "loop-unroll,eliminate-dead-branches,simplify-instructions,scalar-replacement=0,"
        "eliminate-local-single-store,if-conversion,simplify-instructions,"
        "eliminate-dead-code-aggressive,eliminate-dead-branches,merge-blocks,"
        "convert-local-access-chains,eliminate-local-single-block,eliminate-dead-code-aggressive,"
        "copy-propagate-arrays,vector-dce,eliminate-dead-inserts,eliminate-dead-members,"
        "eliminate-local-single-store,merge-blocks,ssa-rewrite,redundancy-elimination,"
        "simplify-instructions,eliminate-dead-code-aggressive,cfg-cleanup";
    return strcmp(argument, "-O") == 0 ? PERFORMANCE : strcmp(argument, "-Os") == 0 ? SIZE : NULL;
}

static void add_pass_flags(const char *passes, Arguments *arguments) {
    char *list = text_copy(passes);
    char *rest = list;
    for (const char *pass; (pass = strsep(&rest, ","));) {
        const char *dashes = pass[0] == '-' ? "" : pass[0] == 'O' ? "-" : "--";
        arguments_add(arguments, "%s%s", dashes, pass);
    }
    free(list);
}

#ifdef WAVEFUZZ_HAVE_SPV_OPTIMIZER
#define LINKED_VERSION spirv_tools_version()

static bool optimize_in_process(const Words *spirv, Bytes *output, Translation *translation) {
    Arguments flags = {0};
    add_pass_flags(translation->argument, &flags);
    Error error;
    bool ok = spirv_optimize(spirv, (const char **)flags.items, flags.count, output, &error) ||
              STEP_FAIL(translation, VERDICT_REJECTED, "%s", error.message);
    arguments_free(&flags);
    return ok;
}
#else
#define LINKED_VERSION NULL
#endif

static bool optimize(const StageCall *call, const Filter *filter, const Words *spirv, Bytes *output,
                     Translation *translation) {
#ifdef WAVEFUZZ_HAVE_SPV_OPTIMIZER
    if (!call->settings->executables[TRANSLATOR_SPIRV_OPT]) {
        return optimize_in_process(spirv, output, translation);
    }
#endif
    return filter_run(filter, call, spirv->items, spirv->count * 4, output, translation);
}

static bool translate(const StageCall *call, const Case *test, const Artefact *input, Bytes *output,
                      Translation *translation) {
    (void)input;
    Filter filter = filter_of(call, TRANSLATOR_SPIRV_OPT, "input.spv", "output.spv");
    arguments_add(&filter.arguments, "--scalar-block-layout");
    add_pass_flags(translation->argument, &filter.arguments);
    filter_add(&filter, "{in} -o {out}");
    filter_record(&filter, translation);
    bool ok = translator_begin(call, TRANSLATOR_SPIRV_OPT, LINKED_VERSION, translation) &&
              optimize(call, &filter, &test->spirv, output, translation);
    arguments_free(&filter.arguments);
    return ok;
}

// Device features are tried with a harmless pass, so that a bug in a chosen pass is not mistaken
// for a missing feature.
static bool narrow(const StageCall *call, Target *target, Error *error) {
    StageCall harmless = *call;
    harmless.argument = "compact-ids";
    Target no_features = {0};
    return narrow_by_samples(call, &no_features, error) &&
           narrow_by_samples(&harmless, target, error);
}

static Chain chain(const StageCall *call) {
    (void)call;
    return chain_of_rewrite(translator_name(TRANSLATOR_SPIRV_OPT), translate);
}

const Stage OPT_STAGE = {
    .name = "opt",
    .usage = "opt[:-O|-Os|random|PASS,...]",
    .summary = "spirv-opt; by default each program draws -O, -Os or a random list of passes",
    .list_argument = true,
    .pin = choose_passes,
    .spell_out = spell_out,
    .check = check,
    .links_translator = true,
    .narrow = narrow,
    .chain = chain,
};
