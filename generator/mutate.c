// Compiling a program costs the same however little it differs from its parent, so these changes
// are large by a fuzzer's standards. Each keeps something that may have made the parent rare.
#include "generator/mutate.h"

enum {
    LONGEST_RUN = 8, // records
    MOST_CHANGES = 2,
    MOST_KEPT_CHOICES = 4,
};

// Statements that follow one another.
typedef struct {
    size_t first; // a record's index
    size_t count;
} StatementRange;

static size_t count_records(const Bytes *tape) {
    return tape->count / TAPE_RECORD_BYTES;
}

static uint8_t *record_at(const Bytes *tape, size_t index) {
    return tape->items + index * TAPE_RECORD_BYTES;
}

static size_t draw_below(Random *random, size_t bound) {
    return random_below(random, (uint32_t)bound);
}

static void draw_bytes(uint8_t *bytes, size_t size, Random *random) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_next(random);
    }
}

// Drops a partial record, and adds random ones until there are that many.
static void fill_up(Bytes *tape, size_t records, Random *random) {
    tape->count = count_records(tape) * TAPE_RECORD_BYTES;
    while (count_records(tape) < records) {
        uint8_t record[TAPE_RECORD_BYTES];
        draw_bytes(record, sizeof record, random);
        VEC_APPEND(tape, record, sizeof record);
    }
}

// The tape has a statement.
static StatementRange choose_run(const Bytes *tape, Random *random) {
    size_t first = TAPE_PLAN_RECORDS + draw_below(random, count_records(tape) - TAPE_PLAN_RECORDS);
    size_t longest = MIN(count_records(tape) - first, (size_t)LONGEST_RUN);
    return (StatementRange){first, 1 + draw_below(random, longest)};
}

// Puts `source`'s run in the place of the tape's. They may be the same tape.
static void replace_run(Bytes *tape, StatementRange old, const Bytes *source,
                        StatementRange taken) {
    size_t rest = old.first + old.count;
    Bytes result = {0};
    VEC_APPEND(&result, tape->items, old.first * TAPE_RECORD_BYTES);
    VEC_APPEND(&result, record_at(source, taken.first), taken.count * TAPE_RECORD_BYTES);
    VEC_APPEND(&result, record_at(tape, rest), (count_records(tape) - rest) * TAPE_RECORD_BYTES);
    VEC_FREE(tape);
    *tape = result;
}

static void insert_run(Bytes *tape, const Bytes *source, Random *random) {
    StatementRange place = {choose_run(tape, random).first, 0};
    replace_run(tape, place, source, choose_run(source, random));
}

static void start_afresh(Bytes *tape, Random *random) {
    tape->count = 0;
    fill_up(tape, TAPE_PLAN_RECORDS, random);
}

// The same plan, for other statements.
static void drop_tail(Bytes *tape, Random *random) {
    tape->count = choose_run(tape, random).first * TAPE_RECORD_BYTES;
}

// Other ops and types in much the same control flow.
static void redraw_ops(Bytes *tape, Random *random) {
    draw_bytes(record_at(tape, TAPE_OPS_RECORD), TAPE_RECORD_BYTES, random);
}

// A few of the traits, ops and types, so that a good mix of them can be found step by step.
static void nudge_plan(Bytes *tape, Random *random) {
    for (size_t left = 4 + draw_below(random, 24); left > 0; left--) {
        draw_bytes(tape->items + draw_below(random, TAPE_PLAN_BYTES), 1, random);
    }
}

// The same statements beside other neighbours, and on other values.
static void swap_statements(Bytes *tape, Random *random) {
    for (size_t left = count_records(tape) / 4; left > 0; left--) {
        uint8_t *first = record_at(tape, choose_run(tape, random).first);
        uint8_t *second = record_at(tape, choose_run(tape, random).first);
        uint8_t kept[TAPE_RECORD_BYTES];
        memcpy(kept, first, sizeof kept);
        memmove(first, second, sizeof kept);
        memcpy(second, kept, sizeof kept);
    }
}

static void redraw_plan_record(Bytes *tape, Random *random) {
    draw_bytes(record_at(tape, draw_below(random, TAPE_PLAN_RECORDS)), TAPE_RECORD_BYTES, random);
}

// Most statements keep only their first few choices: their kind, and perhaps their op and
// type.
static void redraw_operands(Bytes *tape, Random *random) {
    for (size_t index = TAPE_PLAN_RECORDS; index < count_records(tape); index++) {
        if (draw_below(random, 4) > 0) {
            size_t kept = (1 + draw_below(random, MOST_KEPT_CHOICES)) * TAPE_CHOICE_BYTES;
            draw_bytes(record_at(tape, index) + kept, TAPE_RECORD_BYTES - kept, random);
        }
    }
}

// Statements use their early choices most.
static void redraw_choice(Bytes *tape, Random *random) {
    size_t choice = draw_below(random, 1 + draw_below(random, TAPE_RECORD_CHOICES));
    uint8_t *record = record_at(tape, draw_below(random, count_records(tape)));
    draw_bytes(record + choice * TAPE_CHOICE_BYTES, TAPE_CHOICE_BYTES, random);
}

static void insert_statements(Bytes *tape, Random *random) {
    Bytes fresh = {0};
    fill_up(&fresh, TAPE_PLAN_RECORDS + LONGEST_RUN, random);
    insert_run(tape, &fresh, random);
    VEC_FREE(&fresh);
}

static void repeat_statements(Bytes *tape, Random *random) {
    insert_run(tape, tape, random);
}

static void drop_statements(Bytes *tape, Random *random) {
    replace_run(tape, choose_run(tape, random), tape, (StatementRange){0});
}

typedef void Change(Bytes *tape, Random *random);

// The odds were tuned on the features of machine code. Those changes gain most that put the same
// statements among other ops, types and neighbours.
static Change *choose_change(Random *random) {
    static const struct {
        Change *change;
        size_t percent;
    } CHANGES[] = {
        {redraw_ops, 18},        {redraw_operands, 22},  {nudge_plan, 20},
        {swap_statements, 16},   {drop_tail, 8},         {insert_statements, 6},
        {redraw_plan_record, 3}, {repeat_statements, 2}, {drop_statements, 2},
        {redraw_choice, 2},      {start_afresh, 1},
    };
    size_t index = 0;
    for (size_t left = draw_below(random, 100); left >= CHANGES[index].percent; index++) {
        left -= CHANGES[index].percent;
    }
    return CHANGES[index].change;
}

static void mutate(Bytes *tape, Random *random) {
    for (size_t left = 1 + draw_below(random, MOST_CHANGES); left > 0; left--) {
        fill_up(tape, TAPE_PLAN_RECORDS + 1, random);
        choose_change(random)(tape, random);
    }
}

// Each choice of the plan is one parent's. The other gives a run of statements, or the ending.
static void cross(Bytes *tape, const Bytes *other, Random *random) {
    for (size_t at = 0; at < TAPE_PLAN_BYTES; at += TAPE_CHOICE_BYTES) {
        if (draw_below(random, 2)) {
            memcpy(tape->items + at, other->items + at, TAPE_CHOICE_BYTES);
        }
    }
    if (draw_below(random, 2)) {
        insert_run(tape, other, random);
        return;
    }
    size_t own = choose_run(tape, random).first;
    size_t taken = choose_run(other, random).first;
    replace_run(tape, (StatementRange){own, count_records(tape) - own}, other,
                (StatementRange){taken, count_records(other) - taken});
}

void tape_vary(Bytes *tape, const Bytes *other, Mutator *mutator) {
    if (other && MIN(count_records(tape), count_records(other)) > TAPE_PLAN_RECORDS) {
        cross(tape, other, &mutator->random);
    } else {
        mutate(tape, &mutator->random);
    }
    fill_up(tape, generator_tape_records(mutator->options), &mutator->random);
    tape->count = MIN(tape->count, mutator->max_bytes);
    generator_trim(tape, mutator->target, mutator->options);
}
