#include "backends/executors/amd.h"

#include "backends/executors/compile.h"
#include "backends/executors/executor.h"
#include "backends/mesa.h"

#include <dlfcn.h>

static const char *const CHIPS[] = {"gfx1100", "gfx1201", "gfx1030", "gfx900", NULL};

static EmulatorLink emulator;

EmulatorLink *amd_link(void) {
    return &emulator;
}

static bool check(const char *argument, Error *error) {
    for (const char *const *chip = CHIPS; *chip; chip++) {
        if (strcasecmp(*chip, argument) == 0) {
            return true;
        }
    }
    return FAIL(error, ERROR_INPUT,
                "no emulated chip is named '%.40s': choose gfx900, gfx1030, gfx1100 or gfx1201",
                argument);
}

static bool set_up(const Route *route, DriverSetup *setup, Error *error) {
    settings_set(&setup->variables, "AMDGPU_GPU_ID", radv_shim_id(route->executor.argument));
    settings_set(&setup->variables, "MESA_VK_IGNORE_CONFORMANCE_WARNING", "true");
    return mesa_preload_own("libwavefuzz_emulator.so", setup, error) &&
           mesa_set_up(route, &MESA_RADV, setup, error);
}

static char *shell_prefix(const char *argument) {
    return text_format("wavefuzz emulate %s", argument);
}

static void announce_emulator(bool entering) {
    Component own = component_own("wavefuzz-emulator");
    executor_announce(entering ? &own : NULL);
}

static void *open_amd(const char *argument, Device *device, Target *target, uint32_t *device_count,
                      Error *error) {
    EmulatorAttach *attach = dlsym(RTLD_DEFAULT, EMULATOR_ATTACH);
    if (!attach) {
        error_set(error, ERROR_MACHINE, "the emulator's library was not preloaded");
        return NULL;
    }
    emulator.emulating = announce_emulator;
    attach(&emulator);
    void *vulkan = VULKAN_EXECUTOR.open(NULL, device, target, device_count, error);
    // That is the shim's default chip. Mesa 25.0's falls back on it in a process with ASan.
    if (vulkan && strstr(device->name, "RENOIR")) {
        error_set(error, ERROR_MACHINE, "this Mesa's shim ignored AMDGPU_GPU_ID, and gave %s",
                  device->name);
        VULKAN_EXECUTOR.close(vulkan);
        return NULL;
    }
    if (vulkan) {
        char *name = text_format("%s, emulated %s", device->name, argument);
        snprintf(device->name, sizeof device->name, "%s", name);
        free(name);
        target->features &= ~(FEATURES_IMAGES | FEATURE_BIT(FEATURE_COOPERATIVE_MATRIX) |
                              FEATURE_BIT(FEATURE_FRAGMENT));
    }
    return vulkan;
}

// One SPIR-V instruction can become hundreds, as a 64-bit division does, but a wave does the work
// of many lanes at once. The limit allows that for a small dispatch, and for a large one still
// allows one lane to do all the work at 16 instructions each.
static uint64_t step_limit(const Case *test, uint64_t lane_steps) {
    enum {
        LEAST_STEPS = 1000 * 1000,
        MOST_EXPANSION = 512,
        LEAST_EXPANSION = 16,
    };
    uint64_t groups = MAX((uint64_t)test->groups[0] * test->groups[1] * test->groups[2], 1);
    return lane_steps ? LEAST_STEPS + lane_steps * MAX(MOST_EXPANSION / groups, LEAST_EXPANSION)
                      : 0;
}

static RunOutcome run_amd(void *state, Case *test, RunContext *context, Error *why) {
    static const RunOutcome OUTCOMES[] = {
        [FAULT_UNSUPPORTED] = RUN_UNSUPPORTED,
        [FAULT_EARLY_USE] = RUN_FAULT,
        [FAULT_BAD_ACCESS] = RUN_FAULT,
        [FAULT_ENDLESS] = RUN_ENDLESS,
    };
    emulator.fault.kind = FAULT_NONE;
    emulator.step_limit = step_limit(test, context->lane_steps);
    emulator.features = context->features;
    emulator.records_exec = context->attachments != NULL;
    RunOutcome outcome = VULKAN_EXECUTOR.run(state, test, context, why);
    if (context->attachments && emulator.exec_masks) {
        Component own = component_own("wavefuzz-emulator");
        artefacts_add(context->attachments, EMULATOR_EXEC_FILE, LANGUAGE_LISTING, &own,
                      emulator.exec_masks, strlen(emulator.exec_masks));
    }
    free(emulator.exec_masks);
    emulator.exec_masks = NULL;
    if (emulator.fault.kind == FAULT_NONE) {
        return outcome;
    }
    error_set(why, ERROR_MACHINE, "%s", emulator.fault.message);
    snprintf(context->fault, sizeof context->fault, "%s", emulator.fault.key);
    return OUTCOMES[emulator.fault.kind];
}

static void close_amd(void *state) {
    VULKAN_EXECUTOR.close(state);
}

const Executor AMD_EXECUTOR = {
    .name = "amd",
    .summary = "RADV's machine code, on emulated AMD chips",
    .remedy = MESA_REMEDY,
    .takes = LANGUAGE_SPIRV,
    .gives = LANGUAGE_BUFFERS,
    .attaches = true,
    .gives_features = true,
    .check = check,
    .set_up = set_up,
    .listed = CHIPS,
    .shell_prefix = shell_prefix,
    .open = open_amd,
    .run = run_amd,
    .close = close_amd,
};
