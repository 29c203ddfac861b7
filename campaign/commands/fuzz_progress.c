#include "campaign/commands/fuzz_output.h"
#include "triage/describe.h"
#include "triage/listing.h"

#include <inttypes.h>

// A log gets a line every 10 seconds at first, and then ever fewer, down to one in 10 minutes.
static double log_interval(double seconds) {
    return MIN(MAX(seconds / 10, 10), 600);
}

static void print_start(const CampaignOptions *options, const CampaignStatus *status) {
    fputs("Fuzzing", stderr);
    FOR_EACH (route, &options->routes) {
        char *text = route_text(route);
        cli_print(stderr, "%s %s", route == options->routes.items ? "" : ",", text);
        free(text);
    }
    fprintf(stderr, "\nSeed %" PRIu64 ", %u job%s", status->seed, options->jobs,
            plural(options->jobs));
    fputs(!options->engine ? "" : options->guides_all ? ", guided" : ", guided on `amd`", stderr);
    if (status->earlier_programs > 0) {
        fprintf(stderr, ", resuming after %" PRIu64 " program%s", status->earlier_programs,
                plural(status->earlier_programs));
    }
    fputs(options->seconds > 0 || options->programs ? "\n" : ", until Ctrl-C\n", stderr);
}

static void print_finding(const Progress *progress, FindingId id, double seconds) {
    Finding finding;
    Error error;
    if (!store_get(progress->store, id.text, &finding, &error)) {
        cli_warn("%s", error.message);
        return;
    }
    catalogue_label(progress->catalogue, &finding);
    char *marks = listing_marks(&finding);
    fprintf(stderr, "[%s] %sfound %s%s ", describe_duration(seconds).text,
            cli_style(stderr, finding.known && !finding.regression ? STYLE_DIM : STYLE_BAD),
            finding.id.text, cli_style(stderr, STYLE_PLAIN));
    cli_print(stderr, "(%zu instructions) [%s] %s\n", finding_repro(&finding)->instructions,
              *marks ? marks : "new", finding.title);
    free(marks);
    finding_free(&finding);
}

static char *status_line(const CampaignOptions *options, const CampaignStatus *status) {
    TextStream line;
    text_open(&line);
    fprintf(line.file, "[%s", describe_duration(status->seconds).text);
    if (options->seconds > 0) {
        fprintf(line.file, " of %s", describe_duration(options->seconds).text);
    }
    fprintf(line.file, "] %" PRIu64, status->programs);
    if (options->programs > 0) {
        fprintf(line.file, " of %" PRIu64, options->programs);
    }
    fprintf(line.file, " program%s (%.1f/s), %zu finding%s",
            plural(options->programs ? options->programs : status->programs),
            (double)status->programs / status->seconds, status->findings, plural(status->findings));
    if (options->engine) {
        fprintf(line.file, ", %" PRIu64 " features",
                status->reached.features + status->reached.code_features);
    }
    if (status->reached.edges > 0) {
        fprintf(line.file, ", %" PRIu64 " edges", status->reached.edges);
    }
    if (status->starters_left > 0 && !status->ending) {
        fprintf(line.file, ", %zu starter cases to go", status->starters_left);
    }
    if (status->reducing > 0) {
        fprintf(line.file, ", reducing %u", status->reducing);
    }
    fputs(status->ending ? ", finishing" : "", line.file);
    return text_close(&line);
}

void progress_end(Progress *progress) {
    if (progress->drawn) {
        fputs("\r\033[K", stderr);
        progress->drawn = false;
    }
}

void progress_show(Progress *progress, const CampaignStatus *status) {
    if (!progress->begun) {
        print_start(progress->options, status);
        progress->begun = true;
    }
    FOR_EACH (news, &status->news) {
        progress_end(progress);
        if (news->notice) {
            cli_warn("%s", news->notice);
        } else {
            print_finding(progress, news->finding, status->seconds);
        }
    }
    char *line = status_line(progress->options, status);
    if (cli_is_terminal(stderr)) {
        fprintf(stderr, "\r%.*s\033[K", cli_width(stderr) - 1,
                line); // one that wraps cannot be redrawn
        progress->drawn = true;
    } else if (status->seconds - progress->logged >= log_interval(status->seconds)) {
        fprintf(stderr, "%s\n", line);
        progress->logged = status->seconds;
    }
    free(line);
}
