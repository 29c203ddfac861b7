// SPIRV-Cross's text back to SPIR-V: by the linked glslang, or by the user's glslang or DXC.
#include "backends/stages/dialect.h"
#include "program/source.h"

static Filter glslang_command(const StageCall *call, bool hlsl, uint32_t minor) {
    Filter filter =
        filter_of(call, TRANSLATOR_GLSLANG, hlsl ? "output.hlsl" : "output.comp", "output.spv");
    filter_add(&filter, hlsl ? "-D -e main -S comp -V" : "-V");
    filter_add(&filter, "--target-env");
    arguments_add(&filter.arguments, "vulkan1.%d", minor >= 6 ? 3 : minor >= 4 ? 2 : 1);
    filter_add(&filter, "--target-env");
    arguments_add(&filter.arguments, "spirv1.%u", minor);
    filter_add(&filter, "{in} -o {out}");
    return filter;
}

static Filter dxc_command(const StageCall *call, uint32_t minor) {
    static const char *const ENVIRONMENTS[] = {"1.1", "1.1spirv1.4", "1.2", "1.3"};
    Filter filter = filter_of(call, TRANSLATOR_DXC, "output.hlsl", "output.spv");
    filter_add(&filter, "-spirv -T cs_6_2 -E main -enable-16bit-types");
    arguments_add(&filter.arguments, "-fspv-target-env=vulkan%s", ENVIRONMENTS[minor - 3]);
    filter_add(&filter, "{in} -Fo {out}");
    return filter;
}

static bool compile_in_process(bool hlsl, const char *text, uint32_t version,
                               Translation *translation) {
    Error error;
    return source_compile(hlsl ? LANGUAGE_HLSL : LANGUAGE_GLSL, text,
                          &(SourceOptions){.version = version}, &translation->spirv, &error) ||
           STEP_FAIL(translation, VERDICT_REJECTED, "%s", error.message);
}

bool compile_text(const StageCall *call, const char *text, uint32_t version,
                  Translation *translation) {
    Dialect dialect = dialect_of(call);
    bool hlsl = dialect & DIALECTS_HLSL;
    bool dxc = dialect == DIALECT_HLSL_DXC;
    uint32_t minor = MIN(MAX(version >> 8 & 0xff, 3), 6); // subgroup ops came with SPIR-V 1.3
    Translator compiler = dxc ? TRANSLATOR_DXC : TRANSLATOR_GLSLANG;
    Filter filter = dxc ? dxc_command(call, minor) : glslang_command(call, hlsl, minor);
    if (!(dialect & DIALECTS_OPENGL)) {
        filter_record(&filter, translation);
    }
    bool ok = translator_begin(call, compiler, source_compiler_version(), translation) &&
              (call->settings->executables[compiler]
                   ? filter_run_to_module(&filter, call, text, strlen(text), translation)
                   : compile_in_process(hlsl, text, SPIRV_VERSION(minor), translation));
    arguments_free(&filter.arguments);
    return ok;
}
