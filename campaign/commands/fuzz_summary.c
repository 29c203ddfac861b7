#include "campaign/commands/fuzz_output.h"
#include "triage/describe.h"
#include "triage/listing.h"

#include <inttypes.h>

static int column_width(Verdict verdict) {
    return (int)MAX(strlen(verdict_name(verdict)), 8);
}

// Only the verdicts that occurred get a column.
static void print_routes(const RouteTallies *tallies) {
    int width = (int)strlen("ROUTE");
    bool occurred[VERDICT_COUNT] = {[VERDICT_AGREE] = true};
    FOR_EACH (tally, tallies) {
        width = MAX(width, (int)strlen(tally->route));
        for (Verdict verdict = VERDICT_COMPILED; verdict < VERDICT_COUNT; verdict++) {
            occurred[verdict] |= tally->verdicts[verdict] > 0;
        }
    }
    printf("\n%-*s  programs", width, "route");
    for (Verdict verdict = VERDICT_COMPILED; verdict < VERDICT_COUNT; verdict++) {
        if (occurred[verdict]) {
            printf("  %*s", column_width(verdict), verdict_name(verdict));
        }
    }
    puts("  unsupported");
    FOR_EACH (tally, tallies) {
        cli_print(stdout, "%-*s  %8" PRIu64, width, tally->route, route_tally_programs(tally));
        for (Verdict verdict = VERDICT_COMPILED; verdict < VERDICT_COUNT; verdict++) {
            if (occurred[verdict]) {
                printf("  %*" PRIu64, column_width(verdict), tally->verdicts[verdict]);
            }
        }
        printf("  %10.1f%%%s\n", 100 * route_tally_unsupported_share(tally),
               tally->set_aside ? "  set aside" : "");
    }
}

static void print_reached(const RouteTallies *tallies) {
    const char *gap = "\n";
    FOR_EACH (tally, tallies) {
        const Reached *reached = &tally->reached;
        if (!reached->counted) {
            continue;
        }
        cli_print(stdout, "%s%s has reached %" PRIu64 " feature%s", gap, tally->route,
                  reached->features, plural(reached->features));
        if (reached->code_features > 0) {
            printf(" in the simulator and %" PRIu64 " in machine code", reached->code_features);
        }
        if (reached->instrumented_edges > 0) {
            printf(" and %" PRIu64 " of %" PRIu64 " edges", reached->edges,
                   reached->instrumented_edges);
        }
        if (reached->corpus > 0) {
            printf(", with a corpus of %" PRIu64 " tape%s", reached->corpus,
                   plural(reached->corpus));
        }
        puts(".");
        gap = "";
    }
}

static void print_standing(const Outcome *outcome, OutcomeCounts counts) {
    size_t total = outcome->findings.count;
    printf("\n%zu finding%s", total, plural(total));
    if (counts.first_seen != total) {
        printf(" in the campaign; this run saw %zu, %zu of them for the first time", counts.seen,
               counts.first_seen);
    }
    puts(":");
    listing_print(stdout, &outcome->findings);
    for (Standing standing = STANDING_IN_BASELINE; standing <= STANDING_LEGAL; standing++) {
        size_t count = 0;
        FOR_EACH (finding, &outcome->findings) {
            count += outcome_standing(outcome, finding) == standing;
        }
        if (count > 0) {
            printf("Not failing the run: %zu %s.\n", count, standing_text(standing));
        }
    }
}

// The one to look at first.
static const Finding *most_pressing(const Outcome *outcome) {
    const Finding *best = outcome->findings.items;
    int best_score = 0;
    FOR_EACH (finding, &outcome->findings) {
        int score = 4 * (outcome_standing(outcome, finding) == STANDING_FAILS) +
                    2 * (finding->status == STATUS_OPEN) + finding->reduced;
        if (score > best_score) {
            best = finding;
            best_score = score;
        }
    }
    return best;
}

static void print_advice(const Outcome *outcome) {
    char *directory = cli_shell_word(outcome->directory);
    puts("\nNext:");
    if (outcome->findings.count > 0) {
        const char *id = most_pressing(outcome)->id.text;
        cli_print(stdout, "  triage show %s %s    # the repro, and what went wrong\n", directory,
                  id);
        cli_print(stdout, "  triage export %s %s -o bug    # a report to file\n", directory, id);
        cli_print(stdout, "  triage report %s -o report.html\n", directory);
    }
    bool all_reduced = true;
    FOR_EACH (finding, &outcome->findings) {
        all_reduced &= finding->reduced;
    }
    if (!all_reduced) {
        cli_print(stdout, "  triage reduce %s    # finish the findings marked *\n", directory);
    }
    puts("  The same command goes on with new programs; a longer --time finds rarer bugs.");
    free(directory);
}

void print_summary(const Outcome *outcome) {
    const CampaignRun *run = &outcome->run;
    OutcomeCounts counts = outcome_count(outcome);
    printf("%s %" PRIu64 " program%s in %s (%.1f/s)",
           outcome->interrupted ? "Stopped after" : "Ran", run->programs, plural(run->programs),
           describe_duration(run->seconds).text, (double)run->programs / run->seconds);
    if (outcome->total_programs > run->programs) {
        printf("; the campaign has run %" PRIu64, outcome->total_programs);
    }
    puts(".");
    OpTally total = coverage_total(&run->reach.counts, CONTEXT_ANYWHERE);
    if (total.executions > 0) {
        printf("%.0f%% of subgroup ops had inactive lanes; %.0f%% of their results were checked "
               "exactly.\n",
               100 * tally_divergent_share(total), 100 * tally_exact_share(total));
    }
    print_routes(&run->routes);
    print_reached(&run->routes);
    if (outcome->findings.count > 0) {
        print_standing(outcome, counts);
    } else {
        puts("\nNo findings.");
    }
    if (counts.baseline_unseen > 0) {
        printf("Of the baseline's findings, %zu did not show: fixed, or too rare for this run.\n",
               counts.baseline_unseen);
    }
    if (counts.any_ran) {
        print_advice(outcome);
    }
}

static void print_shares(const Coverage *coverage) {
    printf("%-18s%-12s%12s%17s%13s\n", "mode", "context", "executions", "divergent share",
           "exact share");
    for (Reconvergence mode = 0; mode < MODE_COUNT; mode++) {
        for (OpContext context = 0; context < CONTEXT_COUNT; context++) {
            OpTally tally = coverage->tallies[mode][context];
            if (tally.executions > 0) {
                printf("%-18s%-12s%12" PRIu64 "%17.3f%13.3f\n", reconvergence_name(mode),
                       op_context_name(context), tally.executions, tally_divergent_share(tally),
                       tally_exact_share(tally));
            }
        }
    }
}

void print_coverage(const Reach *reach) {
    print_shares(&reach->counts);
    printf("\nExecutions with all lanes active / with some inactive:\n%-15s", "");
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        printf("%10s", scalar_name(scalar));
    }
    for (GroupOp op = 0; op < GROUP_OP_COUNT; op++) {
        printf("\n%-15s", group_op_info(op)->name);
        for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
            ReachCell cell = reach_cell(reach, op, scalar);
            char *text = text_format("%s/%s", describe_count(cell.full).text,
                                     describe_count(cell.divergent).text);
            printf("%10s", cell.supported ? text : ".");
            free(text);
        }
    }
    size_t supported = 0;
    size_t empty = 0;
    reach_count_cells(reach, &supported, &empty);
    printf("\n%zu of %zu supported cells are empty.\n\n", empty, supported);
}
