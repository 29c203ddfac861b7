// compile:DRIVER[:CHIP] builds the case's pipeline on a Mesa driver that has a shim for a GPU, and
// runs nothing.
#include "backends/executors/compile.h"

#include "backends/executors/complaint.h"
#include "backends/executors/vulkan_device.h"
#include "backends/mesa.h"

#include <unistd.h>

enum {
    MOST_CHIPS = 10
};

typedef struct {
    const char *name;
    const char *id; // as the shim takes it
} ShimChip;

typedef struct {
    const MesaDriver *driver;
    const char *chip_variable;  // or NULL, where the shim has just one
    ShimChip chips[MOST_CHIPS]; // the first is the default
} MesaCompiler;

// clang-format off
static const MesaCompiler COMPILERS[] = {
    {&MESA_RADV, "AMDGPU_GPU_ID",
     {{"gfx1100", "navi31"}, {"gfx600", "pitcairn"}, {"gfx700", "bonaire"}, {"gfx803", "polaris10"},
      {"gfx900", "vega10"}, {"gfx1010", "navi10"}, {"gfx1030", "navi21"}, {"gfx1150", "strix1"},
      {"gfx1201", "gfx1201"}}},
    {&MESA_ANV, "WAVEFUZZ_INTEL_PCI_ID",
     {{"dg2", "56a0"}, {"skl", "1912"}, {"icl", "8a52"}, {"tgl", "9a49"}, {"mtl", "7d55"},
      {"lnl", "64a0"}, {"bmg", "e20b"}, {"ptl", "b080"}}},
    {&MESA_NVK, "NOUVEAU_CHIPSET",
     {{"ga102", "172"}, {"gk110", "f0"}, {"gm204", "124"}, {"gp104", "134"}, {"gv100", "140"},
      {"tu102", "162"}, {"ad102", "192"}, {"gb202", "1b2"}}},
    {&MESA_TURNIP, "FD_GPU_ID",
     {{"a750", "750"}, {"a618", "618"}, {"a630", "630"}, {"a660", "660"}, {"a730", "730"},
      {"a740", "740"}, {"a830", "830"}}},
    {&MESA_ASAHI, NULL, {{"g13g", NULL}}},
};
// clang-format on

static const char ACO_VALIDATORS[] = "validateir,validatera,validate-livevars";

static const char *const LISTED[] = {"radv", "anv", "nvk", "turnip", "asahi", NULL};

static const MesaCompiler *find_compiler(const char *argument, Error *error) {
    size_t length = strcspn(argument, ":");
    for (size_t i = 0; i < COUNT_OF(COMPILERS); i++) {
        const char *name = COMPILERS[i].driver->name;
        if (strlen(name) == length && strncasecmp(name, argument, length) == 0) {
            return &COMPILERS[i];
        }
    }
    error_set(error, ERROR_INPUT,
              "no driver is named '%.*s': choose radv, anv, nvk, turnip or asahi",
              (int)MIN(length, 40), argument);
    return NULL;
}

static const ShimChip *find_chip(const MesaCompiler *compiler, const char *argument, Error *error) {
    const char *colon = strchr(argument, ':');
    for (const ShimChip *chip = compiler->chips; chip->name; chip++) {
        if (!colon || strcasecmp(chip->name, colon + 1) == 0) {
            return chip;
        }
    }
    TextStream names;
    text_open(&names);
    for (const ShimChip *chip = compiler->chips; chip->name; chip++) {
        fprintf(names.file, "%s%s", chip == compiler->chips ? "" : ", ", chip->name);
    }
    char *list = text_close(&names);
    error_set(error, ERROR_INPUT, "%s has no chip '%.40s': choose from %s", compiler->driver->name,
              colon ? colon + 1 : "", list);
    free(list);
    return NULL;
}

const char *radv_shim_id(const char *chip) {
    Error unknown;
    char *argument = text_format("%s:%s", MESA_RADV.name, chip);
    const ShimChip *found = find_chip(find_compiler(argument, &unknown), argument, &unknown);
    free(argument);
    return found ? found->id : NULL;
}

static bool check(const char *argument, Error *error) {
    const MesaCompiler *compiler = find_compiler(argument, error);
    return compiler && find_chip(compiler, argument, error);
}

// ACO's validators and NAK's assertions are in every build. Those of NIR and of the other compilers
// are only in a debug build, where they are on by themselves but for the one that is named here.
static void turn_on_validation(const MesaDriver *driver, DriverSetup *setup) {
    mesa_add_flags(setup, "NIR_DEBUG", "validate_ssa_dominance");
    if (driver == &MESA_RADV) {
        mesa_add_flags(setup, "ACO_DEBUG", ACO_VALIDATORS);
    }
}

static bool set_up(const Route *route, DriverSetup *setup, Error *error) {
    const char *argument = route->executor.argument;
    const MesaCompiler *compiler = find_compiler(argument, error);
    const ShimChip *chip = compiler ? find_chip(compiler, argument, error) : NULL;
    if (!chip) {
        return false;
    }
    if (compiler->chip_variable) {
        settings_set(&setup->variables, compiler->chip_variable, chip->id);
    }
    settings_set(&setup->variables, "MESA_VK_IGNORE_CONFORMANCE_WARNING", "true");
    if (!settings_get(&setup->variables, "RUST_BACKTRACE")) {
        // Inherited, it would slow each of NAK's panics, and put this machine's paths in reports.
        settings_set(&setup->variables, "RUST_BACKTRACE", "0");
    }
    turn_on_validation(compiler->driver, setup);
    return mesa_set_up(route, compiler->driver, setup, error) &&
           (compiler->driver->shim ||
            mesa_preload_own("libwavefuzz_i915_drm_shim.so", setup, error));
}

// With Mesa's own tools, which a developer of the driver has at hand.
static char *shell_prefix(const char *argument) {
    Error checked_before;
    const MesaCompiler *compiler = find_compiler(argument, &checked_before);
    const ShimChip *chip = compiler ? find_chip(compiler, argument, &checked_before) : NULL;
    if (!chip || !compiler->driver->shim) {
        return text_format("intel_stub_gpu -p %s", chip ? chip->name : "");
    }
    TextStream words;
    text_open(&words);
    fprintf(words.file, "LD_PRELOAD=%s", compiler->driver->shim);
    if (compiler->chip_variable) {
        fprintf(words.file, " %s=%s", compiler->chip_variable, chip->id);
    }
    if (compiler->driver == &MESA_RADV) {
        fprintf(words.file, " ACO_DEBUG=%s", ACO_VALIDATORS);
    }
    return text_close(&words);
}

static void *open_compiler(const char *argument, Device *device, Target *target,
                           uint32_t *device_count, Error *error) {
    const MesaCompiler *compiler = find_compiler(argument, error);
    const ShimChip *chip = compiler ? find_chip(compiler, argument, error) : NULL;
    Vulkan *vulkan = chip ? VULKAN_EXECUTOR.open(NULL, device, target, device_count, error) : NULL;
    if (!vulkan) {
        return NULL;
    }
    vulkan->compiles_only = true;
    device_set_driver(device, compiler->driver->name);
    // The name that NVK gives has no chip, and ends with a space.
    char *name = text_format("%s (%s on a shim)", device->name, chip->name);
    text_replace(&name, "  ", " ");
    snprintf(device->name, sizeof device->name, "%s", name);
    free(name);
    return vulkan;
}

// A worker's stderr is a file, which is emptied after each step.
static char *read_complaint(void) {
    fflush(NULL);
    char *output = mem_zeroed(COMPLAINT_REACH + 1, 1);
    char *complaint =
        pread(STDERR_FILENO, output, COMPLAINT_REACH, 0) > 0 ? complaint_find(output) : NULL;
    free(output);
    return complaint;
}

static RunOutcome compile(void *state, Case *test, RunContext *context, Error *why) {
    RunOutcome outcome = VULKAN_EXECUTOR.run(state, test, context, why);
    char *complaint = read_complaint();
    if (complaint) {
        error_set(why, ERROR_MACHINE, "%s", complaint);
        outcome = RUN_REJECTED;
    }
    free(complaint);
    return outcome;
}

static void close_compiler(void *state) {
    VULKAN_EXECUTOR.close(state);
}

const Executor COMPILE_EXECUTOR = {
    .name = "compile",
    .summary = "Mesa's GPU compilers, with nothing run",
    .remedy = MESA_REMEDY,
    .takes = LANGUAGE_SPIRV,
    .gives = LANGUAGE_MACHINE_CODE,
    .check = check,
    .set_up = set_up,
    .listed = LISTED,
    .shell_prefix = shell_prefix,
    .open = open_compiler,
    .run = compile,
    .close = close_compiler,
};
