#include "backends/crash.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    FRAMES_READ = 32,
    FRAMES_KEPT = 8,
    HANDLER_SECONDS = 5,
    HANDLER_STACK_SIZE = 256 * 1024,
};

static WorkerStatus *shared_status;

// How abort, assert and exceptions get to the signal says nothing about the bug.
static bool is_runtime(const char *module) {
    static const char *const RUNTIMES[] = {"libc.so", "libstdc++", "libgcc_s", "libasan"};
    for (size_t i = 0; i < COUNT_OF(RUNTIMES); i++) {
        if (text_starts_with(module, RUNTIMES[i])) {
            return true;
        }
    }
    return false;
}

// False for a frame that is left out. Frames of our own program are left out: their offsets differ
// between `wavefuzz` and `triage`, which must give a crash the same key.
static bool describe_frame(const void *address, char *line, size_t size) {
    Dl_info own;
    Dl_info frame;
    if (!dladdr(address, &frame)) {
        snprintf(line, size, CRASH_GENERATED_CODE "\n");
        return true;
    }
    const char *module = basename(frame.dli_fname);
    if (is_runtime(module) || (dladdr(&shared_status, &own) && own.dli_fbase == frame.dli_fbase)) {
        return false;
    }
    if (frame.dli_sname) {
        snprintf(line, size, "%.60s %.180s\n", module, frame.dli_sname);
    } else {
        snprintf(line, size, "%s +0x%tx\n", frame.dli_fname,
                 (const char *)address - (const char *)frame.dli_fbase);
    }
    return true;
}

// After a call through a bad pointer the unwinder would fault too, reading the code there. So it is
// made to start from the caller, whose address is still on top of the stack.
static void undo_bad_call(int signal, const siginfo_t *info, ucontext_t *context) {
#ifdef __x86_64__
    greg_t *registers = context->uc_mcontext.gregs;
    if (signal == SIGSEGV && (greg_t)info->si_addr == registers[REG_RIP]) {
        registers[REG_RIP] = *(const greg_t *)registers[REG_RSP];
        registers[REG_RSP] += (greg_t)sizeof(greg_t);
    }
#else
    (void)signal;
    (void)info;
    (void)context;
#endif
}

// The process is lost anyway, so this calls what a handler should not. The alarm ends a deadlock.
static void on_fatal_signal(int signal, siginfo_t *info, void *context) {
    if (!__atomic_exchange_n(&shared_status->signal, signal, __ATOMIC_SEQ_CST)) {
        alarm(HANDLER_SECONDS);
        edges_flush(&shared_status->edges);
        undo_bad_call(signal, info, context);
        void *addresses[FRAMES_READ];
        int count = backtrace(addresses, FRAMES_READ);
        char *frames = shared_status->frames;
        for (int i = 0, kept = 0; i < count && kept < FRAMES_KEPT; i++) {
            size_t used = strlen(frames);
            kept +=
                describe_frame(addresses[i], frames + used, sizeof shared_status->frames - used);
        }
    } else {
        sleep(HANDLER_SECONDS); // another thread got here first
    }
    sigaction(signal, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(signal);
}

void crash_catch(WorkerStatus *status) {
    static char stack[HANDLER_STACK_SIZE];
    static const int FATAL[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    shared_status = status;
    void *address = NULL;
    backtrace(&address, 1); // the first call loads the unwinder
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_sigaction = on_fatal_signal,
                               .sa_flags = SA_ONSTACK | SA_SIGINFO};
    for (size_t i = 0; i < COUNT_OF(FATAL); i++) {
        sigaction(FATAL[i], &action, NULL);
    }
}
