// Whether old against new fails a run on a regression of SPIRV-Cross, and on nothing else.
#include "base/json.h"
#include "base/process.h"
#include "base/scratch.h"
#include "cli/cli.h"

#include <inttypes.h>
#include <sys/stat.h>

// A build of SPIRV-Cross takes minutes. So the new build is a script that runs the old one, and
// then edits its GLSL as a bug in SPIRV-Cross would.
typedef struct {
    const char *name;
    const char *edit; // for sed
} Change;

static const Change NO_CHANGE = {"no change", ""};
static const Change REGRESSIONS[] = {
    {"wrong scan", "s/subgroupExclusiveAdd(/subgroupInclusiveAdd(/g"},
    {"misspelt built-in", "s/subgroupBallotFindMSB(/subgroupBallotFindMsb(/g"},
    {"continue as break", "s/ continue;/ break;/"},
};

typedef struct {
    const char *spirv_cross;
    uint64_t seed;
    uint32_t seeds;
    uint32_t programs;
    const char *only;
    const char *keep;
    Operands passed_on;
} Options;

static const Flag FLAGS[] = {
    {"spirv-cross", 0, "PATH", "the old build (default: spirv-cross)", flag_text,
     offsetof(Options, spirv_cross)},
    {"seed", 0, "N", "the first seed; each run takes the next (default 1)", flag_u64,
     offsetof(Options, seed)},
    {"seeds", 0, "N", "runs with no change (default 5)", flag_u32, offsetof(Options, seeds)},
    {"programs", 0, "N", "in each run (default 100)", flag_count, offsetof(Options, programs)},
    {"only", 0, "TEXT", "plant only the regressions with this in their name", flag_text,
     offsetof(Options, only)},
    {"keep", 0, "DIR", "keep the scripts and campaigns there", flag_text, offsetof(Options, keep)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "[OPTIONS] [-- FLAG...]",
    .description =
        "Compares two builds of SPIRV-Cross on glsl+sim. With no change every run must pass, and\n"
        "each planted regression must give exactly one failure. Flags after -- go to\n"
        "`wavefuzz fuzz`.\n",
    .examples = "./dev bench against --spirv-cross .targets/current/bin/spirv-cross\n",
    .max_operands = SIZE_MAX,
};

static bool write_new_build(const char *path, const char *old_build, const Change *change,
                            Error *error) {
    char *old = cli_shell_word(old_build);
    char *script = text_format("#!/bin/sh\n%s \"$@\" || exit\nfor word; do\n"
                               "    case $word in *.comp) sed -i '%s' \"$word\" ;; esac\ndone\n",
                               old, change->edit);
    bool ok = file_write(path, script, strlen(script), error) &&
              (chmod(path, S_IRWXU) == 0 || FAIL(error, ERROR_MACHINE, "cannot run %s", path));
    free(script);
    free(old);
    return ok;
}

// Gives the summary, or NULL.
static json_t *compare(const Options *options, const char *folder, const Change *change,
                       uint64_t seed, Error *error) {
    char *new_build = text_format("%s/spirv-cross-%" PRIu64, folder, seed);
    char *new_word = cli_shell_word(new_build);
    char *old_word = cli_shell_word(options->spirv_cross);
    Arguments command = {0};
    VEC_PUSH(&command, program_find_sibling("wavefuzz", error));
    arguments_split("fuzz -b glsl+sim -j1 --json", &command, error);
    arguments_add(&command, "%s/seed-%" PRIu64, folder, seed);
    arguments_add(&command, "--spirv-cross=%s", new_word);
    arguments_add(&command, "--against-spirv-cross=%s", old_word);
    arguments_add(&command, "--seed=%" PRIu64, seed);
    arguments_add(&command, "--programs=%u", options->programs);
    FOR_EACH (flag, &options->passed_on) {
        arguments_add(&command, "%s", *flag);
    }
    ProcessResult result = {0};
    json_t *summary = NULL;
    if (command.items[0] && write_new_build(new_build, options->spirv_cross, change, error) &&
        process_run(&command, 0, &result, error)) {
        const char *start = result.status <= EXIT_FOUND ? strstr(result.output, "\n{") : NULL;
        summary = start ? json_loads(start, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
        error_set(error, ERROR_MACHINE, "the campaign failed: %s", result.output);
    }
    free(result.output);
    arguments_free(&command);
    free(old_word);
    free(new_word);
    free(new_build);
    return summary;
}

static void print_failures(const json_t *summary) {
    size_t index;
    const json_t *finding;
    json_array_foreach (json_object_get(summary, "seen"), index, finding) {
        if (json_is_true(json_object_get(finding, "fails_run"))) {
            cli_print(stdout, "    %s\n", json_text_or_empty(finding, "title"));
        }
    }
    fflush(stdout);
}

static int measure(const Options *options, const char *folder) {
    printf("%-20s %8s %8s %8s %12s\n", "change", "seed", "findings", "failures", "processor, s");
    int status = EXIT_NOTHING_FOUND;
    for (size_t run = 0; run < options->seeds + COUNT_OF(REGRESSIONS); run++) {
        bool planted = run >= options->seeds;
        const Change *change = planted ? &REGRESSIONS[run - options->seeds] : &NO_CHANGE;
        if (planted && options->only && !strstr(change->name, options->only)) {
            continue;
        }
        Error error;
        double before = children_processor_seconds();
        json_t *summary = compare(options, folder, change, options->seed + run, &error);
        if (!summary) {
            return cli_fail(&error);
        }
        uint64_t failures = json_count_at(summary, "failing_findings");
        printf("%-20s %8" PRIu64 " %8" PRIu64 " %8" PRIu64 " %12.0f\n", change->name,
               options->seed + run, json_count_at(summary, "findings"), failures,
               children_processor_seconds() - before);
        print_failures(summary);
        status = failures == (planted ? 1 : 0) ? status : EXIT_FOUND;
        json_decref(summary);
    }
    return status;
}

int main(int argc, char **argv) {
    Options options = {.spirv_cross = "spirv-cross", .seed = 1, .seeds = 5, .programs = 100};
    options.passed_on = cli_parse(argc, argv, &USAGE, FLAG_GROUPS({"Options", FLAGS, &options}));
    Error error;
    char *scratch = options.keep ? NULL : scratch_make(&error);
    bool ready = options.keep ? directory_make(options.keep, &error) : scratch != NULL;
    int status = ready ? measure(&options, scratch ? scratch : options.keep) : cli_fail(&error);
    scratch_remove(scratch);
    return status;
}
