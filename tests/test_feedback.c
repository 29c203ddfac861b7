// The parts of guidance: mutating tapes, what programs reach, and keeping the corpus small.
#include "campaign/guidance/cover.h"
#include "campaign/guidance/engine.h"
#include "campaign/guidance/parents.h"
#include "campaign/guidance/source.h"
#include "generator/mutate.h"
#include "tests/support/cases.h"
#include "tests/support/faulty.h"
#include "tests/support/instrumented.h"
#include "tests/support/support.h"

#include <dlfcn.h>

static Error error;
static Feedback feedback;

static bool same_module(Case a, Case b) {
    bool same = a.spirv.count == b.spirv.count &&
                memcmp(a.spirv.items, b.spirv.items, a.spirv.count * sizeof(uint32_t)) == 0;
    case_free(&a);
    case_free(&b);
    return same;
}

static void trimming_keeps_the_program(void **state) {
    (void)state;
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    options.workgroups = 3;
    for (uint64_t index = 0; index < 20; index++) {
        Bytes tape = generator_tape(1, index, &options);
        size_t whole = tape.count;
        generator_trim(&tape, &target, &options);
        assert_true(tape.count < whole);
        assert_true(same_module(generate_from_tape(&tape, &target, &options),
                                generate(1, index, &target, &options)));
        VEC_FREE(&tape);
    }
}

static size_t count_shared_records(const Bytes *tape, const Bytes *parent) {
    size_t shared = 0;
    for (size_t at = 0; at < tape->count; at += TAPE_RECORD_BYTES) {
        shared += memmem(parent->items, parent->count, tape->items + at, TAPE_RECORD_BYTES) != NULL;
    }
    return shared;
}

static void children_are_whole_records_of_their_parents(void **state) {
    (void)state;
    enum {
        CHILDREN = 60
    };
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    Mutator mutator = {&target, &options, TAPE_MAX_BYTES, {7}};
    Bytes parents[] = {generator_tape(1, 0, &options), generator_tape(1, 1, &options)};
    generator_trim(&parents[0], &target, &options);
    generator_trim(&parents[1], &target, &options);
    size_t from_first = 0;
    size_t from_second = 0;
    size_t unchanged = 0;
    for (size_t i = 0; i < CHILDREN; i++) {
        Bytes tape = {0};
        VEC_APPEND(&tape, parents[0].items, parents[0].count);
        tape_vary(&tape, i % 2 ? &parents[1] : NULL, &mutator);
        assert_int_equal(tape.count % TAPE_RECORD_BYTES, 0);
        assert_true(tape.count > TAPE_PLAN_BYTES);
        from_first += count_shared_records(&tape, &parents[0]) > 0;
        from_second += count_shared_records(&tape, &parents[1]) > 0;
        unchanged += tape_id(&tape) == tape_id(&parents[0]);
        VEC_FREE(&tape);
    }
    assert_in_range(from_first, CHILDREN * 3 / 4, CHILDREN);
    assert_in_range(from_second, CHILDREN / 4, CHILDREN / 2);
    assert_in_range(unchanged, 0, 2);
    VEC_FREE(&parents[0]);
    VEC_FREE(&parents[1]);
}

// libFuzzer begins with a newline, and asks for ever shorter tapes when it minimises a crash.
static void any_bytes_can_be_mutated_within_any_limit(void **state) {
    (void)state;
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    Bytes noise = generator_tape(2, 0, &options);
    for (size_t size = 0; size < 600; size += 13) {
        Mutator mutator = {&target, &options, 700 - size, {size}};
        Bytes tape = {0};
        VEC_APPEND(&tape, noise.items, size);
        tape_vary(&tape, size % 2 ? &(Bytes){noise.items, 600 - size, 0} : NULL, &mutator);
        assert_true(tape.count <= mutator.max_bytes);
        assert_int_equal(tape.count % TAPE_RECORD_BYTES, 0);
        VEC_FREE(&tape);
    }
    VEC_FREE(&noise);
}

// Of 20 mutants that reach nothing.
static size_t count_children(Engine *engine, const Bytes *parent) {
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    size_t children = 0;
    for (size_t i = 0; i < 20; i++) {
        Bytes tape;
        REQUIRE(engine_mutate(engine, &target, &options, &tape));
        children += count_shared_records(&tape, parent) > 0;
        VEC_FREE(&tape);
    }
    return children;
}

static void libfuzzer_breeds_from_the_tapes_that_reach_something(void **state) {
    (void)state;
    static const volatile sig_atomic_t NEVER = 0;
    Engine *engine = engine_start(need_engine(), 1, &NEVER, &error);
    REQUIRE_OK(engine, error);
    Target target = target_everything();
    GeneratorOptions options = generator_defaults();
    Bytes mutant;
    REQUIRE(engine_mutate(engine, &target, &options, &mutant));
    engine_learn(engine, &(Words){(uint32_t[]){COVERAGE_FEATURE_LIMIT - 1}, 1, 0});
    assert_true(count_children(engine, &mutant) >= 5);

    Bytes adopted = generator_tape(1, 0, &options);
    engine_adopt(engine, &adopted, &(Words){(uint32_t[]){COVERAGE_FEATURE_LIMIT - 1}, 1, 0});
    assert_true(count_children(engine, &adopted) <= 1); // a chain of mutations may go on from it
    engine_adopt(engine, &adopted, &(Words){(uint32_t[]){0}, 1, 0});
    assert_true(count_children(engine, &adopted) >= 3);
    engine_stop(engine);
    VEC_FREE(&mutant);
    VEC_FREE(&adopted);
}

static void situations_tell_constructs_lanes_and_operands(void **state) {
    (void)state;
    static const struct {
        const char *body;
        Within within;
        Beyond beyond;
        LanesShape lanes;
        OperandsShape operands;
    } CASES[] = {
        {"result[i] = subgroupAdd(1u);", WITHIN_NOTHING, BEYOND_NOTHING, LANES_ALL,
         OPERANDS_CONSTANT},
        {"if (gl_SubgroupInvocationID < 3) result[i] = subgroupAdd(source[0]);", WITHIN_IF,
         BEYOND_NOTHING, LANES_PREFIX, OPERANDS_UNIFORM},
        {"switch (i % 2) { case 0: result[i] = subgroupAdd(i); }", WITHIN_SWITCH, BEYOND_NOTHING,
         LANES_WITH_GAPS, OPERANDS_VARYING},
        {"for (uint k = 0; k < 2; k++) if (i % 2 == 1) result[i] = subgroupAdd(i);", WITHIN_IF,
         BEYOND_LOOP, LANES_WITHOUT_FIRST, OPERANDS_VARYING},
        {"for (uint k = 0; k < 2; k++) {} if (i == 1) result[i] = subgroupAdd(i);", WITHIN_IF,
         BEYOND_EARLIER_LOOP, LANES_ONE, OPERANDS_UNIFORM},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        feedback_clear(&feedback);
        JudgeOptions options = {.situations = &feedback.situations};
        Judgement judgement = judge_once("sim", NULL, case_from_body(CASES[i].body), &options);
        assert_true(feedback.situations.seen[GROUP_IADD][SCALAR_U32][CASES[i].within]
                                            [CASES[i].beyond][CASES[i].lanes][CASES[i].operands]);
        Words features = feedback_features(&feedback);
        assert_int_equal(features.count, 1);
        VEC_FREE(&features);
        judgement_free(&judgement);
    }
}

static size_t count_edges(Backend *backend, const char *body, Verdict expected) {
    Case test = case_from_body(body);
    feedback_clear(&feedback);
    Judgement judgement = judge_case(backend, &test, &(JudgeOptions){.no_reruns = true});
    assert_verdict(&judgement, expected);
    Words features = feedback_features(&feedback);
    size_t edges = features.count;
    VEC_FREE(&features);
    judgement_free(&judgement);
    case_free(&test);
    return edges;
}

static void a_worker_passes_its_edges_back_even_as_it_crashes(void **state) {
    (void)state;
    RouteSettings settings = {0};
    settings_set(&settings.environment, "LD_PRELOAD", instrumented_library());
    settings_set(&settings.environment, "ASAN_OPTIONS", PRELOAD_ASAN_OPTIONS);
    settings_set(&settings.environment, "CRASH_ON_SUMS", "1");
    Backend *backend = backend_open_text("glsl+sim", &settings,
                                         &(BackendOptions){.edges = &feedback.edges}, &error);
    REQUIRE_OK(backend, error);
    assert_true(feedback.edges.instrumented > 0);

    size_t plain = count_edges(backend, "result[i] = 1;", VERDICT_AGREE);
    assert_true(plain > 0);
    assert_true(count_edges(backend, "switch (i) { case 1: result[i] = 1; }", VERDICT_AGREE) >
                plain);
    assert_int_equal(count_edges(backend, "result[i] = 1;", VERDICT_AGREE), plain);
    assert_true(count_edges(backend, "for (uint k = 0; k < i; k++) result[i] = subgroupAdd(k);",
                            VERDICT_CRASH) > 0);
    backend_close(backend);
    route_settings_free(&settings);
}

// As the Vulkan loader closes the drivers that it has only looked at.
static void the_counters_of_a_closed_library_stay_readable(void **state) {
    (void)state;
    void *library = dlopen(instrumented_library(), RTLD_NOW);
    REQUIRE(library);
    dlclose(library);
    feedback_clear(&feedback);
    edges_flush(&feedback.edges);
    assert_true(feedback.edges.instrumented > 0);
}

static const KeptTape *offer(Cover *cover, uint64_t id, uint32_t feature_bits, TapeIds *displaced) {
    Words features = {0};
    for (uint32_t feature = 0; feature < 32; feature++) {
        if (feature_bits >> feature & 1) {
            VEC_PUSH(&features, feature);
        }
    }
    const KeptTape *kept = cover_offer(cover, id, &features, displaced);
    VEC_FREE(&features);
    return kept;
}

static void a_cover_keeps_only_tapes_that_add_something(void **state) {
    (void)state;
    Cover cover = {0};
    TapeIds displaced = {0};
    assert_non_null(offer(&cover, 1, 0x03, &displaced));
    assert_non_null(offer(&cover, 2, 0x06, &displaced));
    assert_null(offer(&cover, 3, 0x03, &displaced));
    assert_int_equal(displaced.count, 0);
    assert_non_null(offer(&cover, 4, 0x0C, &displaced)); // a new feature, and all that 2 holds
    REQUIRE(displaced.count == 1);
    assert_int_equal(displaced.items[0], 2);
    assert_int_equal(offer(&cover, 5, 0x0F, &displaced)->held.count, 4); // one for two
    assert_int_equal(cover.tapes, 1);
    assert_int_equal(cover.situations, 4);
    VEC_FREE(&displaced);
    cover_free(&cover);
}

// A program of one byte, which reaches `count` features from `first` up.
static bool offer_parent(Parents *parents, uint8_t name, uint32_t first, uint32_t count,
                         double cost) {
    Words features = {0};
    for (uint32_t i = 0; i < count; i++) {
        VEC_PUSH(&features, first + i);
    }
    Words rare = parents_count(parents, &features);
    bool kept = parents_offer(parents, &(Bytes){&name, 1, 0}, &rare, cost);
    VEC_FREE(&rare);
    VEC_FREE(&features);
    return kept;
}

static uint8_t best_parent(Parents *parents) {
    parents_sort(parents);
    return parents->kept.items[parents->kept.count - 1].tape.items[0];
}

static void parents_are_the_tapes_with_most_that_is_rare_for_their_cost(void **state) {
    (void)state;
    Parents parents = {0};
    for (uint32_t i = 0; i < 50; i++) {
        offer_parent(&parents, 'u', 100 * i, 10, 1);
    }
    assert_in_range(parents.kept.count, 2, 49);
    assert_false(offer_parent(&parents, 'f', 10000, 5, 1));
    assert_false(offer_parent(&parents, 's', 11000, 40, 8));
    assert_true(offer_parent(&parents, 'b', 12000, 40, 1));
    assert_int_equal(best_parent(&parents), 'b');
    // Its mutants reach the same features, until those are common.
    for (int i = 0; i < 8; i++) {
        offer_parent(&parents, 'm', 12000, 40, 1);
    }
    assert_true(offer_parent(&parents, 'n', 13000, 11, 1));
    assert_int_equal(best_parent(&parents), 'n');
    parents_free(&parents);
}

static size_t count_engine_turns(Yields *yields, size_t seed_gain, size_t engine_gain) {
    size_t turns = 0;
    for (size_t i = 0; i < 4000; i++) {
        TapeSource source = yields_choose(yields);
        yields_note(yields, source, source == SOURCE_ENGINE ? engine_gain : seed_gain, 1);
        turns += source == SOURCE_ENGINE;
    }
    return turns;
}

static void the_source_that_gains_more_gets_most_turns(void **state) {
    (void)state;
    Yields yields = {0};
    assert_in_range(count_engine_turns(&yields, 10, 5), 100, 1000);
    assert_in_range(count_engine_turns(&yields, 1, 3), 2500, 3900);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(trimming_keeps_the_program),
        cmocka_unit_test(children_are_whole_records_of_their_parents),
        cmocka_unit_test(any_bytes_can_be_mutated_within_any_limit),
        cmocka_unit_test(libfuzzer_breeds_from_the_tapes_that_reach_something),
        cmocka_unit_test(situations_tell_constructs_lanes_and_operands),
        cmocka_unit_test(a_worker_passes_its_edges_back_even_as_it_crashes),
        cmocka_unit_test(the_counters_of_a_closed_library_stay_readable),
        cmocka_unit_test(a_cover_keeps_only_tapes_that_add_something),
        cmocka_unit_test(parents_are_the_tapes_with_most_that_is_rare_for_their_cost),
        cmocka_unit_test(the_source_that_gains_more_gets_most_turns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
