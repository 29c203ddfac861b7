// wavefuzz gen: writes the programs that fuzz would run.
#include "campaign/commands/commands.h"
#include "cli/case_files.h"
#include "cli/case_flags.h"
#include "cli/generator_flags.h"
#include "cli/route_flags.h"

#include <inttypes.h>

typedef struct {
    const char *directory;
    uint64_t seed;
    uint64_t first;
    uint32_t count;
    RouteFlags routes;
    GeneratorSettings generator;
} Options;

static const Flag FLAGS[] = {
    {"output", 'o', "DIR", "where the files go; it is made if need be", flag_text,
     offsetof(Options, directory)},
    {"seed", 0, "N", "the campaign's seed (default 0)", flag_u64, offsetof(Options, seed)},
    {"count", 0, "K", "how many programs (default 1)", flag_count, offsetof(Options, count)},
    {"first", 0, "N", "the number of the first program (default 0)", flag_u64,
     offsetof(Options, first)},
    {"subgroup-size", 0, "N", "for this size (default: each device's own)", flag_subgroup_size,
     offsetof(Options, routes.settings.subgroup_size)},
    {0},
};

static const Usage USAGE = {
    .synopsis = "-o DIR [--seed N] [--count K] [-b ROUTE]... [OPTIONS]",
    .description =
        "Writes the programs that `wavefuzz fuzz --no-steering` runs with the same seed, routes\n"
        "and flags. Program N is DIR/N.spv; its dispatch and inputs are beside it, where\n"
        "`wavefuzz run` finds them. The path of each is printed.\n",
    .examples = "wavefuzz gen --seed 7 --count 100 -b sim -o programs\n"
                "wavefuzz gen -b vulkan:0 --ops 'shuffle*' --types f16 -o programs\n"
                "wavefuzz run programs/000000.spv -b vulkan:0\n",
};

typedef struct {
    bool usable;
    Target target;
} Turn;

// As in a campaign, a route that can run nothing has its programs skipped, and one that was named
// must open.
static bool find_targets(const Options *options, const Routes *routes, Turn *turns, Error *error) {
    bool any = false;
    for (size_t i = 0; i < routes->count; i++) {
        Backend *backend = backend_open(&routes->items[i], &options->routes.options, error);
        bool opened = backend != NULL;
        if (opened) {
            turns[i].target = *backend_target(backend);
            turns[i].usable = generator_narrow(&options->generator, &turns[i].target, error);
            backend_close(backend);
        }
        any |= turns[i].usable;
        if (turns[i].usable) {
            continue;
        }
        char *name = route_text(&routes->items[i]);
        error_prefix(error, "%s", name);
        free(name);
        if (routes->count == 1 || (!opened && options->routes.routes.count > 0)) {
            return false;
        }
        cli_warn("%s", error->message);
    }
    return any || FAIL(error, ERROR_MACHINE, "no route can run anything");
}

static bool write_programs(const Options *options, const Turn *turns, size_t turn_count,
                           Error *error) {
    bool written = directory_make(options->directory, error);
    uint32_t left = options->count;
    for (uint64_t index = options->first; written && left > 0; index++) {
        const Turn *turn = &turns[index % turn_count];
        if (!turn->usable) {
            continue;
        }
        Case test = generate(options->seed, index, &turn->target, &options->generator.options);
        char *stem = text_format("%s/%06" PRIu64, options->directory, index);
        written = case_files_write(stem, &test, error);
        if (written) {
            cli_print(stdout, "%s.spv\n", stem);
        }
        free(stem);
        case_free(&test);
        left--;
    }
    return written;
}

int command_gen(int argc, char **argv) {
    Options options = {
        .count = 1, .routes.defaults = DEFAULT_CURRENT, .generator = generator_settings_defaults()};
    cli_parse(argc, argv, &USAGE,
              FLAG_GROUPS({"Options", FLAGS, &options}, route_flags(&options.routes),
                          generator_flags(&options.generator)));
    if (!options.directory) {
        route_flags_free(&options.routes);
        return cli_usage_error("-o DIR is needed, to say where the programs go");
    }
    Error error;
    Routes routes = {0};
    bool done = route_flags_resolve(&options.routes, &routes, &error);
    Turn *turns = mem_zeroed(routes.count, sizeof *turns);
    done = done && find_targets(&options, &routes, turns, &error) &&
           write_programs(&options, turns, routes.count, &error);
    free(turns);
    routes_free(&routes);
    route_flags_free(&options.routes);
    return done ? EXIT_NOTHING_FOUND : cli_fail(&error);
}
