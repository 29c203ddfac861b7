// Which bug a failure is: recognition, cures, keys and variants.
#include "backends/executors/executor.h"
#include "backends/symbols.h"
#include "store/variants.h"
#include "tests/support/campaigns.h"
#include "tests/support/cases.h"
#include "tests/support/faulty.h"
#include "triage/export/record.h"
#include "triage/identity/shape.h"
#include "triage/identity/signature.h"
#include "triage/process.h"
#include "triage/reduce/inspect.h"
#include "triage/route_trial.h"

#include <dlfcn.h>
#include <glob.h>

static Error error;

// The executor `swapping:BUG` is a RADV on which a subgroup maximum is a minimum. BUG names the
// flag of ACO_DEBUG that cures that, or adds another fault.
static void *open_swapping(const char *argument, Device *device, Target *target, uint32_t *count,
                           Error *unused) {
    (void)target;
    (void)unused;
    *count = 1;
    device_set_driver(device, "radv");
    return text_copy(argument);
}

static bool refuses(const char *bug, const Module *module, Error *why) {
    if (strcmp(bug, "needs-a-sum") == 0 && !inspect_has_op(module, SpvOpGroupNonUniformIAdd)) {
        return !FAIL(why, ERROR_INPUT, "no sum");
    }
    if (strcmp(bug, "refuses-with-more") == 0 && inspect_has_op(module, SpvOpAtomicStore) &&
        (inspect_has_op(module, SpvOpIMul) || inspect_has_op(module, SpvOpLoopMerge))) {
        return !FAIL(why, ERROR_INPUT, "unknown variable");
    }
    bool has_bad_op =
        inspect_has_op(module, SpvOpBitReverse) || inspect_has_op(module, SpvOpBitCount);
    if (strcmp(bug, "refuses") == 0 && has_bad_op) {
        return !FAIL(why, ERROR_INPUT, "cannot compile the %s",
                     inspect_has_op(module, SpvOpSDiv) ? "division" : "shader");
    }
    return false;
}

static RunOutcome run_swapping(void *bug, Case *test, RunContext *context, Error *why) {
    (void)context;
    const char *flags = getenv("ACO_DEBUG");
    Module *module = module_read(&test->spirv, why);
    bool refused = refuses(bug, module, why);
    FOR_EACH_MODULE_INST (inst, module) {
        bool is_spared = strcmp(bug, "of-constants") == 0 && inst->op == SpvOpGroupNonUniformUMax &&
                         !module_constant(module, inst_word(inst, 2), &(uint64_t){0});
        if (inst->op == SpvOpGroupNonUniformUMax && !is_spared && !(flags && strstr(flags, bug))) {
            inst->op = SpvOpGroupNonUniformUMin;
        }
    }
    VEC_FREE(&test->spirv);
    test->spirv = module_write(module);
    module_free(module);
    Simulation simulation;
    if (refused || !simulate(test, NULL, &simulation, why)) {
        return RUN_REJECTED;
    }
    buffers_free(&test->buffers);
    test->buffers = buffers_copy(&simulation.buffers);
    simulation_free(&simulation);
    return RUN_FINISHED;
}

__attribute__((constructor)) static void register_swapping(void) {
    static Executor swapping;
    swapping = SIM_EXECUTOR;
    swapping.name = "swapping";
    swapping.check = NULL;
    swapping.open = open_swapping;
    swapping.run = run_swapping;
    executor_register(&swapping);
}

// Whether a bug found earlier of that op explains the body's wrong result.
static bool is_explained(const char *route, const char *body, GroupOp op) {
    Backend *backend = open_route(route, NULL, NULL);
    Case test = case_from_body(body);
    Judgement judgement = judge_case(backend, &test, NULL);
    assert_verdict(&judgement, VERDICT_WRONG_RESULT);
    RouteTrial trial = route_trial_new(backend, &judgement);
    ReduceTest runner = route_trial_test(&trial);
    FoundBug known = {.trigger = {BREADTH_OP, {.op = op, .type = TYPE_U32}}};
    Reduction reduction = reduce_recognise(&judgement.test, &judgement.compared.comparison.first,
                                           &known, 1, &runner, NULL, &error);
    case_free(&reduction.best);
    route_trial_free(&trial);
    judgement_free(&judgement);
    case_free(&test);
    backend_close(backend);
    return reduction.stop == REDUCE_RECOGNISED;
}

static void a_known_bug_explains_only_its_own_failures(void **state) {
    (void)state;
    static const char AFTER[] = "result[i] = subgroupMax(subgroupInclusiveAdd(i + 1));";
    assert_true(is_explained("swapping:x", AFTER, GROUP_UMAX));
    // A uniform constant in the sum's place would hide the maximum's bug.
    assert_false(is_explained("swapping:x", AFTER, GROUP_IADD));
    // So would leaving the sum's operand unused.
    assert_false(
        is_explained("swapping:x", "result[i] = subgroupAdd(subgroupMax(i));", GROUP_IADD));
    // The sum's results differ by iteration, and only the third iteration's reach the bug.
    static const char LOOP[] = "for (uint k = 0; k < 3; k++) {"
                               "    uint sum = subgroupInclusiveAdd(k);"
                               "    if (k == 2) { result[i] = subgroupMax(sum); }"
                               "}";
    assert_false(is_explained("swapping:x", LOOP, GROUP_IADD));
    assert_true(is_explained("swapping:x", LOOP, GROUP_UMAX));
    // Another failure is no agreement.
    assert_false(is_explained("swapping:needs-a-sum", AFTER, GROUP_IADD));
}

typedef struct {
    Store *store;
    Triager *triager;
} Folder;

static Folder open_folder(const char *name, TriageOptions options) {
    Folder folder = {.store = store_open(scratch_path("%s", name), STORE_CREATE, &error)};
    REQUIRE_OK(folder.store, error);
    folder.triager = triager_open(folder.store, &options, &error);
    REQUIRE_OK(folder.triager, error);
    return folder;
}

static void close_folder(Folder folder) {
    triager_close(folder.triager);
    store_close(folder.store);
}

// A verdict other than `agree` replaces the judgement's own.
static Triaged process(Folder folder, const char *route, const char *body, Verdict verdict) {
    Backend *backend = open_route(route, NULL, NULL);
    Case test = case_from_body(body);
    Judgement judgement = judge_case(backend, &test, NULL);
    judgement.verdict = verdict == VERDICT_AGREE ? judgement.verdict : verdict;
    Triaged triaged;
    REQUIRE_OK(triager_process(folder.triager, backend, NULL, &judgement, NULL, &triaged, &error),
               error);
    judgement_free(&judgement);
    case_free(&test);
    backend_close(backend);
    return triaged;
}

static void expect_signature(Triaged triaged, const char *signature) {
    assert_string_equal(triaged.id.text, finding_id(signature).text);
}

static void a_drivers_flags_tell_two_bugs_of_one_op_apart(void **state) {
    (void)state;
    Folder folder = open_folder("flags", (TriageOptions){0});
    expect_signature(process(folder, "swapping:novn", "result[i] = subgroupMax(i);", VERDICT_AGREE),
                     "wrong-result | radv | umin/umax | straight | cured by ACO_DEBUG=novn");
    expect_signature(
        process(folder, "swapping:nosched", "result[i] = subgroupMax(i + 1);", VERDICT_AGREE),
        "wrong-result | radv | umin/umax | straight | cured by ACO_DEBUG=nosched");
    Triaged again =
        process(folder, "swapping:nosched", "result[i] = subgroupMax(i + 2);", VERDICT_AGREE);
    expect_signature(again,
                     "wrong-result | radv | umin/umax | straight | cured by ACO_DEBUG=nosched");
    assert_true(again.recognised);
    close_folder(folder);
}

static void a_bug_of_known_operands_takes_no_other_failure_of_its_op(void **state) {
    (void)state;
    Folder folder = open_folder("operands", (TriageOptions){0});
    expect_signature(
        process(folder, "swapping:of-constants", "result[i] = subgroupExclusiveMax(5u);",
                VERDICT_AGREE),
        "wrong-result | radv | umin/umax exclusive | straight | cured by opaque operands");
    Triaged other =
        process(folder, "swapping:x", "result[i] = subgroupExclusiveMax(i);", VERDICT_AGREE);
    assert_true(other.is_new && !other.recognised);
    close_folder(folder);
}

static void a_refusal_goes_by_what_provokes_it_and_not_by_its_message(void **state) {
    (void)state;
    static const char *const ROWS[][2] = {
        {"result[i] = bitfieldReverse(source[i]);", "OpBitReverse"},
        {"result[i] = bitCount(source[i]);", "OpBitCount"},
        {"result[i] = int(bitfieldReverse(source[i])) / 3;", "OpBitReverse"},
    };
    for (int no_guessing = 0; no_guessing < 2; no_guessing++) {
        Folder folder = open_folder(no_guessing ? "reduced" : "recognised",
                                    (TriageOptions){.no_guessing = no_guessing});
        for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
            expect_signature(process(folder, "swapping:refuses", ROWS[i][0], VERDICT_AGREE),
                             keep_text(text_format("rejected | radv | %s | straight", ROWS[i][1])));
        }
        close_folder(folder);
    }
}

static void a_refusal_of_two_causes_goes_by_the_unusual_one(void **state) {
    (void)state;
    static const char *const BODIES[] = {
        "STORE(source[i] * source[0]);",
        "uint k = 0; while (k < source[i]) { k++; } STORE(k);",
    };
    Folder folder = open_folder("two causes", (TriageOptions){.no_guessing = true});
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        const char *body = keep_text(
            text_format("\n#extension GL_KHR_memory_scope_semantics : require\n"
                        "#define STORE(x) atomicStore(result[i], x, gl_ScopeDevice, 0, 0)\n%s",
                        BODIES[i]));
        expect_signature(process(folder, "swapping:refuses-with-more", body, VERDICT_AGREE),
                         "rejected | radv | an atomic | straight | unknown variable");
    }
    close_folder(folder);
}

// Stands in for the reduction that tells which bug a waiting finding is.
static void sign(Folder folder, FindingId id) {
    Finding finding;
    REQUIRE_OK(store_get(folder.store, id.text, &finding, &error), error);
    finding.reduced = true;
    signature_sign(&finding, &(Examination){0}, NULL);
    REQUIRE_OK(store_update(folder.store, id, &finding, NULL, &error), error);
    finding_free(&finding);
}

static void a_reduced_hang_or_flake_takes_no_later_ones(void **state) {
    (void)state;
    static const Verdict KINDS[] = {VERDICT_HANG, VERDICT_FLAKY};
    Folder folder = open_folder("hangs", (TriageOptions){.no_reduce = true});
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        size_t waiting = 0;
        for (int later = 0; later < 6; later++) {
            const char *body =
                keep_text(text_format("result[i] = subgroupMax(i + %zu%d);", i + 1, later));
            Triaged triaged = process(folder, "swapping:x", body, KINDS[i]);
            waiting += triaged.is_new;
            sign(folder, triaged.id);
        }
        assert_int_equal(waiting, 6);
    }
    close_folder(folder);
}

static void a_crash_in_generated_code_goes_by_its_repro(void **state) {
    (void)state;
    Finding finding = {.verdict = VERDICT_CRASH,
                       .original = {.blame = {.component.name = "lavapipe", .executor = true},
                                    .signal = 11,
                                    .frames = text_copy("(generated) code\n")}};
    Trigger trigger = {.enclosure = ENCLOSURE_LOOP};
    signature_sign(&finding, &(Examination){trigger, trigger, trigger, {0}}, NULL);
    assert_string_equal(finding.signature,
                        "crash | lavapipe | signal 11 in (generated) code | no subgroup op | loop");
    assert_true(finding_ids_have(&finding.coarse_ids,
                                 finding_id("crash | lavapipe | signal 11 in (generated) code")));
    finding_free(&finding);
}

static void a_crash_goes_by_symbols_that_its_library_does_not_export(void **state) {
    (void)state;
    Dl_info place;
    REQUIRE(dladdr((void *)sign, &place));
    char *path = realpath("/proc/self/exe", NULL);
    size_t offset = (size_t)((const char *)run_swapping - (const char *)place.dli_fbase) + 4;
    const char *frames = keep_text(text_format("%s +0x%zx\n/no/such.so +0x10\n", path, offset));
    free(path);
    Finding finding = {
        .verdict = VERDICT_CRASH,
        .original = {.blame.component.name = "tool", .frames = symbols_resolve(frames)}};
    signature_sign_unreduced(&finding, 0);
    assert_string_equal(finding.signature, "crash | tool | in run_swapping < such.so +0x10");
    assert_string_equal(finding.title, "tool: crash in run_swapping");
    const char *coarse =
        keep_text(text_format("crash | tool | in test_identity +0x%zx < such.so +0x10", offset));
    assert_true(finding_ids_have(&finding.coarse_ids, finding_id(coarse)));
    finding_free(&finding);
}

static void variants_are_few_and_far_apart(void **state) {
    (void)state;
    static char *const SHAPES[] = {"a b c", "a b c", "d e f g", "h",    "d e f",
                                   "i",     "j",     "k",       "a b c"};
    uint32_t modules[COUNT_OF(SHAPES)];
    Repro repros[COUNT_OF(SHAPES)];
    ChosenRepros variants = {0};
    for (uint32_t i = 0; i < COUNT_OF(SHAPES); i++) {
        modules[i] = i;
        repros[i] = (Repro){.test.spirv = {&modules[i], .count = 1},
                            .instructions = 20 - i,
                            .shape = SHAPES[i],
                            .pinned = i == 8};
        variants_offer(&variants, &repros[0], &repros[i]);
        assert_true(variants.count < MAX_VARIANTS);
        if (i == 7) {
            assert_ptr_equal(variants.items[0], &repros[3]);
            assert_ptr_equal(variants.items[1], &repros[4]);
        }
    }
    assert_ptr_equal(variants.items[variants.count - 1], &repros[8]);
    VEC_FREE(&variants);
}

static bool keeps(const Findings *findings, const Repro *repro) {
    FOR_EACH (finding, findings) {
        for (size_t i = 0; i < finding_variant_count(finding); i++) {
            if (repro_has_same_module(finding_variant(finding, i), repro)) {
                return true;
            }
        }
    }
    return false;
}

// As `triage add` stores them, but with no driver: several have one signature.
static void one_folder_keeps_every_repro_of_the_catalogue(void **state) {
    (void)state;
    glob_t folders;
    REQUIRE(glob("corpus/bugs/*/", 0, NULL, &folders) == 0);
    Folder folder = open_folder("catalogue", (TriageOptions){0});
    Findings added = {0};
    for (size_t i = 0; i < folders.gl_pathc; i++) {
        Finding finding;
        REQUIRE_OK(record_read(folders.gl_pathv[i], &finding, &error), error);
        finding.id = finding_id(finding.signature);
        finding.original.pinned = true;
        shape_set(&finding.original);
        REQUIRE_OK(store_add(folder.store, &finding, &(bool){false}, &error), error);
        VEC_PUSH(&added, finding);
    }
    Findings stored = {0};
    REQUIRE_OK(store_list(folder.store, &stored, &error), error);
    assert_true(stored.count < added.count);
    FOR_EACH (finding, &added) {
        assert_true(keeps(&stored, &finding->original));
    }
    findings_free(&stored);
    findings_free(&added);
    close_folder(folder);
    globfree(&folders);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_bug_explains_only_its_own_failures),
        cmocka_unit_test(a_drivers_flags_tell_two_bugs_of_one_op_apart),
        cmocka_unit_test(a_bug_of_known_operands_takes_no_other_failure_of_its_op),
        cmocka_unit_test(a_refusal_of_two_causes_goes_by_the_unusual_one),
        cmocka_unit_test(one_folder_keeps_every_repro_of_the_catalogue),
        cmocka_unit_test(a_refusal_goes_by_what_provokes_it_and_not_by_its_message),
        cmocka_unit_test(a_reduced_hang_or_flake_takes_no_later_ones),
        cmocka_unit_test(a_crash_in_generated_code_goes_by_its_repro),
        cmocka_unit_test(a_crash_goes_by_symbols_that_its_library_does_not_export),
        cmocka_unit_test(variants_are_few_and_far_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
