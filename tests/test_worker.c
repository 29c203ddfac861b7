// Workers that crash, hang, lose their device or their parent.
#include "tests/support/campaigns.h"
#include "tests/support/cases.h"
#include "tests/support/drivers.h"
#include "tests/support/faulty.h"
#include "tests/support/support.h"

#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static const BackendOptions IMPATIENT = {.timeout = 0.5};
static Case sum;

static Judgement judge_fault(const char *route, const BackendOptions *options) {
    Backend *backend = open_route(route, NULL, options);
    Judgement judgement = judge_case(backend, &sum, NULL);
    backend_close(backend);
    return judgement;
}

static pid_t worker_of(Backend *backend) {
    Judgement judgement = judge_case(backend, &sum, NULL);
    assert_verdict(&judgement, VERDICT_AGREE);
    assert_contains(judgement.step.log, "worker ");
    pid_t worker = (pid_t)strtol(judgement.step.log + strlen("worker "), NULL, 10);
    judgement_free(&judgement);
    REQUIRE(worker > 1);
    return worker;
}

static void crash_has_signal_and_frames(void **state) {
    (void)state;
    Judgement judgement = judge_fault("faulty:segv", NULL);
    assert_verdict(&judgement, VERDICT_CRASH);
    assert_int_equal(judgement.stopped.signal, SIGSEGV);
    assert_contains(judgement.stopped.frames, "libxxhash");
    assert_string_equal(judgement.blame.component.name, "faulty");
    assert_string_equal(judgement.blame.component.version, "1.2.3");
    assert_int_equal(judgement.step.failures, 1 + JUDGE_DEFAULT_RERUNS);

    Judgement again = judge_fault("faulty:segv", NULL);
    assert_string_equal(again.stopped.frames, judgement.stopped.frames);
    assert_int_equal(judgement_output_hash(&again), judgement_output_hash(&judgement));
    judgement_free(&again);
    judgement_free(&judgement);
}

static void abort_and_exit_say_why(void **state) {
    (void)state;
    Judgement judgement = judge_fault("faulty:abort", NULL);
    assert_verdict(&judgement, VERDICT_CRASH);
    assert_contains(judgement.message, "(Aborted): assertion 42 failed");
    assert_contains(judgement.step.log, "noise");
    judgement_free(&judgement);

    judgement = judge_fault("faulty:exit", NULL);
    assert_verdict(&judgement, VERDICT_CRASH);
    assert_contains(judgement.message, "status 7");
    judgement_free(&judgement);
}

static void spinning_and_blocking_are_hangs(void **state) {
    (void)state;
    const char *const routes[] = {"faulty:spin", "faulty:block"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        Judgement judgement = judge_fault(routes[i], &IMPATIENT);
        assert_verdict(&judgement, VERDICT_HANG);
        assert_int_equal(judgement.step.failures, 2);
        judgement_free(&judgement);
    }
}

static void hang_or_kill_that_does_not_repeat_is_no_finding(void **state) {
    (void)state;
    const char *const routes[] = {"faulty:block-once", "faulty:killed-once",
                                  "faulty:terminated-once"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        Judgement judgement = judge_fault(routes[i], &IMPATIENT);
        assert_verdict(&judgement, VERDICT_AGREE);
        judgement_free(&judgement);
    }
}

static void lost_gpu_is_left_alone_by_every_backend(void **state) {
    (void)state;
    const char *const routes[] = {"faulty:gpulost", "faulty:gpustuck"};
    for (size_t i = 0; i < COUNT_OF(routes); i++) {
        Backend *sharer = open_route(routes[i], NULL, NULL);
        Judgement judgement = judge_fault(routes[i], &IMPATIENT);
        assert_verdict(&judgement, i == 0 ? VERDICT_CRASH : VERDICT_HANG);
        assert_int_equal(judgement.step.runs, 1);
        judgement_free(&judgement);
        Error error;
        assert_false(judge(sharer, &sum, NULL, &judgement, &error));
        assert_int_equal(error.kind, ERROR_MACHINE);
        assert_contains(error.message, "--max-resets");
        backend_close(sharer);
    }
}

static void gpu_lost_through_one_driver_is_lost_to_the_other(void **state) {
    (void)state;
    Backend *twin = open_route("faulty:gpulosttwingl", NULL, NULL);
    Backend *other_gpu = open_route("faulty:gpuother", NULL, NULL);
    Judgement judgement = judge_fault("faulty:gpulosttwin", NULL);
    assert_int_equal(judgement.step.loss, LOSS_ALONE);
    assert_false(backend_usable(twin, &(Error){0}));
    assert_true(backend_usable(other_gpu, &(Error){0}));
    judgement_free(&judgement);
    backend_close(other_gpu);
    backend_close(twin);
}

static void both_apis_give_a_device_the_same_uuid(void **state) {
    (void)state;
    const char *gl_route = NEED_DRIVER("gl:llvmpipe-22");
    Backend *vulkan = open_route(NEED_DRIVER("vulkan:lavapipe-22"), NULL, NULL);
    Backend *gl = open_route(gl_route, NULL, NULL);
    assert_int_equal(strlen(backend_route(gl)->device.uuid), 32);
    assert_string_equal(backend_route(gl)->device.uuid, backend_route(vulkan)->device.uuid);
    backend_close(gl);
    backend_close(vulkan);
}

static const char *read_diary(void) {
    return keep_text(contents_of(scratch_path("diary")));
}

static void read_diary_slowly(void *diary) {
    usleep(100 * 1000);
    *(const char **)diary = read_diary();
}

static void dispatch_on_a_gpu_waits_for_its_watcher(void **state) {
    (void)state;
    setenv("FAULTY_DIARY", scratch_file("diary", ""), 1);
    const char *meanwhile = "unread";
    BackendOptions options = {.gpu = {.before_dispatch = read_diary_slowly, .context = &meanwhile}};
    Judgement judgement = judge_fault("faulty:gpushared", &options);
    assert_verdict(&judgement, VERDICT_AGREE);
    assert_string_equal(meanwhile, "");
    assert_string_equal(read_diary(), "()");
    unsetenv("FAULTY_DIARY");
    judgement_free(&judgement);
}

static void resets_can_be_allowed_and_slow_compiles_are_none(void **state) {
    (void)state;
    Judgement judgement = judge_fault("faulty:gpulost2", &(BackendOptions){.max_resets = 1});
    assert_verdict(&judgement, VERDICT_CRASH);
    assert_int_equal(judgement.step.runs, 2);
    judgement_free(&judgement);

    Backend *backend = open_route("faulty:gpuslow", NULL, &IMPATIENT);
    judgement = judge_case(backend, &sum, &(JudgeOptions){.no_reruns = true});
    assert_verdict(&judgement, VERDICT_HANG);
    assert_true(backend_usable(backend, &(Error){0}));
    judgement_free(&judgement);
    backend_close(backend);
}

static void worker_lasts_and_is_replaced_if_killed(void **state) {
    (void)state;
    Backend *backend = open_route("faulty", NULL, NULL);
    pid_t first = worker_of(backend);
    assert_int_equal(worker_of(backend), first);
    assert_int_equal(getpgid(first), first);
    kill(first, SIGKILL);
    pid_t second = worker_of(backend);
    assert_int_not_equal(second, first);
    backend_close(backend);
    assert_int_equal(kill(second, 0), -1);
}

static void worker_that_leaks_is_replaced(void **state) {
    (void)state;
    Backend *backend = open_route("faulty:leak", NULL, NULL);
    pid_t first = worker_of(backend);
    assert_int_equal(worker_of(backend), first);
    assert_int_equal(worker_of(backend), first); // this takes it past 1 GiB
    assert_int_equal(kill(first, 0), -1);
    assert_int_not_equal(worker_of(backend), first);
    backend_close(backend);
}

static void worker_dies_with_its_parent(void **state) {
    (void)state;
    REQUIRE(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0);
    scratch_path("unused"); // makes the folder now, so that we are the ones to remove it
    pid_t parent = fork();
    if (parent == 0) {
        Backend *backend = open_route("faulty:spin", NULL, NULL);
        alarm(1);
        judge_case(backend, &sum, NULL);
        _exit(0);
    }
    int status = 0;
    assert_int_equal(waitpid(parent, &status, 0), parent);
    assert_true(WIFSIGNALED(status));
    assert_true(wait(&status) > 0);
    assert_int_equal(WTERMSIG(status), SIGKILL);
}

// The worker shares one processor with these, and needs a quarter of the time limit.
static void slow_compile_on_a_busy_machine_is_no_hang(void **state) {
    (void)state;
    cpu_set_t usual;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    REQUIRE(sched_getaffinity(0, sizeof usual, &usual) == 0 &&
            sched_setaffinity(0, sizeof one, &one) == 0);
    Backend *backend = open_route("faulty:slow", NULL, &IMPATIENT);
    pid_t spinners[8];
    for (size_t i = 0; i < COUNT_OF(spinners); i++) {
        spinners[i] = fork();
        REQUIRE(spinners[i] >= 0);
        if (spinners[i] == 0) {
            alarm(30);
            for (;;) {
            }
        }
    }
    Judgement judgement = judge_case(backend, &sum, &(JudgeOptions){.no_reruns = true});
    for (size_t i = 0; i < COUNT_OF(spinners); i++) {
        kill(spinners[i], SIGKILL);
        waitpid(spinners[i], NULL, 0);
    }
    sched_setaffinity(0, sizeof usual, &usual);
    assert_verdict(&judgement, VERDICT_AGREE);
    assert_true(judgement.target_seconds > IMPATIENT.timeout);
    judgement_free(&judgement);
    backend_close(backend);
}

static volatile sig_atomic_t interrupted;

static void *interrupt_soon(void *unused) {
    usleep(100 * 1000);
    interrupted = 1;
    return unused;
}

static void interrupt_ends_the_step_in_flight(void **state) {
    (void)state;
    Backend *backend =
        open_route("faulty:block", NULL, &(BackendOptions){.interrupted = &interrupted});
    pthread_t thread;
    REQUIRE(pthread_create(&thread, NULL, interrupt_soon, NULL) == 0);
    Judgement judgement;
    Error error;
    assert_false(judge(backend, &sum, NULL, &judgement, &error));
    assert_string_equal(error.message, "interrupted");
    pthread_join(thread, NULL);
    backend_close(backend);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crash_has_signal_and_frames),
        cmocka_unit_test(abort_and_exit_say_why),
        cmocka_unit_test(spinning_and_blocking_are_hangs),
        cmocka_unit_test(hang_or_kill_that_does_not_repeat_is_no_finding),
        cmocka_unit_test(lost_gpu_is_left_alone_by_every_backend),
        cmocka_unit_test(gpu_lost_through_one_driver_is_lost_to_the_other),
        cmocka_unit_test(both_apis_give_a_device_the_same_uuid),
        cmocka_unit_test(dispatch_on_a_gpu_waits_for_its_watcher),
        cmocka_unit_test(resets_can_be_allowed_and_slow_compiles_are_none),
        cmocka_unit_test(worker_lasts_and_is_replaced_if_killed),
        cmocka_unit_test(worker_that_leaks_is_replaced),
        cmocka_unit_test(worker_dies_with_its_parent),
        cmocka_unit_test(slow_compile_on_a_busy_machine_is_no_hang),
        cmocka_unit_test(interrupt_ends_the_step_in_flight),
    };
    sum = case_from_body("result[i] = subgroupAdd(source[i]);");
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    case_free(&sum);
    return failures;
}
