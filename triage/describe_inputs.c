// A case's inputs, with the words that matter to its failure.
#include "triage/blamed.h"
#include "triage/describe.h"

#include <inttypes.h>

enum {
    SHORT_BUFFER = 8, // words; it is shown whole
    MOST_SHOWN_WORDS = 256,
    WORDS_IN_LINE = 8,
};

// Who reads a word; the later ones matter more.
typedef enum {
    READ_BY_NONE,
    READ_BY_WORKGROUP,
    READ_BY_SUBGROUP,
    READ_BY_INVOCATION, // that writes the first wrong word
} ReadBy;

typedef struct {
    const Case *test;
    Trace trace;
    bool complete;   // the trace has all that its workgroup reads
    ReadBy *readers; // by invocation, if it is complete
} Reads;

static void rank_readers(Reads *reads, const Layout *layout, const LaneRow *wrong) {
    reads->readers = mem_zeroed(reads->trace.invocations, sizeof *reads->readers);
    for (uint32_t i = 0; i < reads->trace.invocations; i++) {
        uint32_t subgroup = layout_place(layout, wrong->workgroup, i).subgroup;
        reads->readers[i] = i == wrong->invocation              ? READ_BY_INVOCATION
                            : subgroup == wrong->place.subgroup ? READ_BY_SUBGROUP
                                                                : READ_BY_WORKGROUP;
    }
}

static void find_reads(const Repro *repro, Reads *reads) {
    LaneTable table;
    describe_lanes(repro, &table, &(Error){0});
    const LaneRow *first = describe_first_wrong(&table.rows);
    LaneRow wrong = first ? *first : (LaneRow){0};
    VEC_FREE(&table.rows);
    reads->trace = describe_trace(reads->test, wrong.workgroup);
    Repro view = {.input = *reads->test, .mode = repro->mode};
    Simulation simulation;
    if (describe_simulate(&view, &reads->trace, &simulation, &(Error){0})) {
        reads->complete = simulation.outcome == SIM_FINISHED && !reads->trace.truncated;
        if (reads->complete) {
            rank_readers(reads, &simulation.layout, &wrong);
        }
        simulation_free(&simulation);
    }
}

// A ReadBy for each word. Where the reads are not known, any word but 0 may matter.
static uint8_t *readers_of(const Reads *reads, size_t index) {
    const Buffer *buffer = &reads->test->buffers.items[index];
    uint8_t *readers = mem_zeroed(buffer_words(buffer), 1);
    bool known = reads->complete && !buffer_is_image(buffer);
    for (size_t word = 0; !known && word < buffer_words(buffer); word++) {
        readers[word] = buffer_word(buffer, word) != 0 ? READ_BY_WORKGROUP : READ_BY_NONE;
    }
    FOR_EACH (access, &reads->trace.accesses) {
        size_t last = (access->offset + (access->bits - 1U) / 8) / 4;
        for (size_t word = access->offset / 4;
             known && access->reads && access->buffer == index && word <= last; word++) {
            readers[word] = (uint8_t)MAX(readers[word], reads->readers[access->invocation]);
        }
    }
    return readers;
}

static size_t count_read(const uint8_t *readers, size_t words, ReadBy least) {
    size_t count = 0;
    for (size_t word = 0; word < words; word++) {
        count += readers[word] >= least;
    }
    return count;
}

static void print_read_words(FILE *file, const Reads *reads, size_t index) {
    const Buffer *buffer = &reads->test->buffers.items[index];
    size_t words = buffer_words(buffer);
    uint8_t *readers = readers_of(reads, index);
    size_t read = count_read(readers, words, READ_BY_WORKGROUP);
    ReadBy least = READ_BY_WORKGROUP;
    while (least < READ_BY_INVOCATION && count_read(readers, words, least) > MOST_SHOWN_WORDS &&
           count_read(readers, words, least + 1) > 0) {
        least++;
    }
    if (!reads->complete || buffer_is_image(buffer)) {
        fputs(" zero but for these:", file);
    } else if (case_workgroups(reads->test) == 1) {
        fputs(read ? " of which it reads:" : " never read", file);
    } else {
        fprintf(file, " of which workgroup %u reads%s", reads->trace.workgroup,
                read ? ":" : " none");
    }
    size_t shown = 0;
    for (size_t word = 0, in_line = 0; word < words && shown < MOST_SHOWN_WORDS; word++) {
        if (readers[word] < least) {
            in_line = 0;
            continue;
        }
        if (in_line++ % WORDS_IN_LINE == 0) {
            fprintf(file, "\n  word %zu:", word);
        }
        fprintf(file, " %#x", buffer_word(buffer, word));
        shown++;
    }
    if (shown < read) {
        fprintf(file, "\n  ... and %zu more", read - shown);
    }
    free(readers);
}

// False where it is long and has no pattern, and so only its length has been printed.
static bool print_words(FILE *file, const Bytes *data, size_t most) {
    Buffer view = {.data = *data};
    size_t count = buffer_words(&view);
    bool zero = true;
    bool iota = true;
    for (size_t i = 0; i < count; i++) {
        zero &= buffer_word(&view, i) == 0;
        iota &= buffer_word(&view, i) == i;
    }
    fprintf(file, "%zu word%s,%s", count, plural(count),
            zero   ? " zero"
            : iota ? " word k is k"
                   : "");
    for (size_t i = 0; !zero && !iota && count <= most && i < count; i++) {
        fprintf(file, " %#x", buffer_word(&view, i));
    }
    return zero || iota || count <= most;
}

// A row of characters for each row of pixels: the triangle's last digit, or a dot.
static void print_coverage(FILE *file, const Draw *draw) {
    size_t stride = draw->width + 1;
    char *rows = mem_zeroed(stride * draw->height, 1);
    for (size_t y = 0; y < draw->height; y++) {
        memset(rows + y * stride, '.', draw->width);
    }
    Quads quads;
    draw_rasterize(draw, &quads, &(Error){0});
    FOR_EACH (quad, &quads) {
        for (uint32_t corner = 0; corner < QUAD_SIZE; corner++) {
            if (quad_covers(quad, corner)) {
                rows[quad_x(quad, corner) + quad_y(quad, corner) * stride] =
                    (char)('0' + quad->triangle % 10);
            }
        }
    }
    fputs("pixels by triangle; the rest of a triangle's quads are helpers:", file);
    for (size_t y = 0; y < draw->height; y++) {
        fprintf(file, "\n  %s", rows + y * stride);
    }
    VEC_FREE(&quads);
    free(rows);
}

static void print_triangle(FILE *file, const Draw *draw, uint32_t triangle) {
    fprintf(file, "triangle %u:", triangle);
    for (uint32_t vertex = 3 * triangle; vertex < 3 * triangle + 3; vertex++) {
        DrawPoint position = draw_position(draw, vertex);
        fprintf(file, " (%g, %g)", position.x, position.y);
    }
    for (uint32_t location = 0; location < draw->locations; location++) {
        const uint32_t *first = draw_input(draw, 3 * triangle, location);
        size_t size = LOCATION_WORDS * sizeof *first;
        bool varies = memcmp(first, draw_input(draw, 3 * triangle + 1, location), size) != 0 ||
                      memcmp(first, draw_input(draw, 3 * triangle + 2, location), size) != 0;
        bool zero = !varies && memcmp(first, (uint32_t[LOCATION_WORDS]){0}, size) == 0;
        for (uint32_t corner = 0; !zero && corner < (varies ? 3 : 1); corner++) {
            const uint32_t *words = draw_input(draw, 3 * triangle + corner, location);
            fprintf(file, "\n  location %u", location);
            if (varies) {
                fprintf(file, " at vertex %u", corner);
            }
            fprintf(file, ": %#x %#x %#x %#x", words[0], words[1], words[2], words[3]);
        }
    }
}

// Says whether it is small enough to show.
static bool print_draw(FILE *file, const Draw *draw) {
    enum {
        MOST_TRIANGLES = 4,
        MOST_PIXELS = 256,
    };
    if (draw->width == 0 || draw_triangles(draw) > MOST_TRIANGLES ||
        draw->width * draw->height > MOST_PIXELS) {
        return false;
    }
    for (uint32_t triangle = 0; triangle < draw_triangles(draw); triangle++) {
        print_triangle(file, draw, triangle);
        fputc('\n', file);
    }
    print_coverage(file, draw);
    return true;
}

char *describe_inputs(const Repro *repro) {
    const Case *test = blamed_case(repro);
    Reads reads = {.test = test};
    bool traced = false;
    TextStream text;
    text_open(&text);
    const char *separator = print_draw(text.file, &test->draw) ? "\n" : "";
    for (size_t i = 0; i < test->buffers.count; i++) {
        const Buffer *buffer = &test->buffers.items[i];
        fprintf(text.file, "%sbuffer %s", separator, buffer_name(buffer).text);
        if (blamed_is_opengl(repro) && buffer->binding != i) {
            fprintf(text.file, ", at binding point %zu", i);
        }
        fputs(": ", text.file);
        if (!print_words(text.file, &buffer->data, SHORT_BUFFER)) {
            if (!traced) {
                find_reads(repro, &reads);
                traced = true;
            }
            print_read_words(text.file, &reads, i);
        }
        separator = "\n";
    }
    if (test->push_constants.count > 0) {
        fprintf(text.file, "%spush constants: ", separator);
        print_words(text.file, &test->push_constants, SIZE_MAX);
        separator = "\n";
    }
    FOR_EACH (constant, &test->spec_constants) {
        fprintf(text.file, "%sspecialization constant %u: %#" PRIx64, separator, constant->id,
                constant->bits);
        separator = "\n";
    }
    free(reads.readers);
    trace_free(&reads.trace);
    return text_close(&text);
}
