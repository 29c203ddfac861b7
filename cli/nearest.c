// What a mistyped name was meant to be.
#include "cli/cli.h"

// Insertions, deletions, substitutions and swaps of neighbours that turn one into the other.
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a) + 1;
    size_t width = strlen(b) + 1;
    size_t *cost = mem_zeroed(rows * width, sizeof *cost);
    for (size_t i = 0; i < rows; i++) {
        for (size_t j = 0; j < width; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = MIN(cost[(i - 1) * width + j], cost[i * width + j - 1]) + 1;
                best = MIN(best, cost[(i - 1) * width + j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                best = MIN(best, cost[(i - 2) * width + j - 2] + 1);
            }
            cost[i * width + j] = best;
        }
    }
    size_t distance = cost[rows * width - 1];
    free(cost);
    return distance;
}

const char *cli_nearest(const char *typed, const char *const *names, size_t count) {
    size_t length = strlen(typed);
    const char *nearest = NULL;
    size_t least = length > 4 ? 3 : 2;
    for (size_t i = 0; i < count; i++) {
        bool begins = length > 1 && strncmp(names[i], typed, length) == 0;
        size_t distance = begins ? 1 : edit_distance(typed, names[i]);
        if (distance < least) {
            least = distance;
            nearest = names[i];
        }
    }
    return nearest;
}
