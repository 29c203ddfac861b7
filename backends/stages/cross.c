// The step from SPIR-V to text: SPIRV-Cross, as the linked library or as the user's executable.
#include "backends/stages/dialect.h"

#include <spirv_cross_c.h>

enum {
    GLSL_VERSION = 450
};

// Model 6.2 brings 16-bit types, but also Load<T> and Store<T>, which glslang cannot read.
static unsigned shader_model(Dialect dialect) {
    return dialect & DIALECTS_DXC ? 62 : 60;
}

static void set_options(const StageCall *call, spvc_compiler compiler, Dialect dialect) {
    spvc_compiler_options options;
    spvc_compiler_create_compiler_options(compiler, &options);
    if (dialect & DIALECTS_HLSL) {
        spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL,
                                       shader_model(dialect));
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_HLSL_ENABLE_16BIT_TYPES,
                                       (dialect & DIALECTS_DXC) != 0);
        // vkd3d-shader would make a read-only buffer one of texels, which the case does not bind.
        spvc_compiler_options_set_bool(options,
                                       SPVC_COMPILER_OPTION_HLSL_FORCE_STORAGE_BUFFER_AS_UAV,
                                       (dialect & DIALECTS_DXC) != 0);
    } else {
        spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, GLSL_VERSION);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, false);
        spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_VULKAN_SEMANTICS,
                                       dialect == DIALECT_VULKAN);
    }
    spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_TEMPORARY,
                                   quirk_is_active(call, QUIRK_FORWARDED_EXPRESSION));
    spvc_compiler_install_compiler_options(compiler, options);
}

// The same options as set_options gives the library.
static Filter command_line(const StageCall *call, Dialect dialect, const Case *test,
                           const char *entry) {
    bool hlsl = dialect & DIALECTS_HLSL;
    Filter filter =
        filter_of(call, TRANSLATOR_SPIRV_CROSS, TRANSLATION_INPUT, dialect_file(dialect));
    filter_add(&filter, "{in}");
    filter_add(&filter, hlsl ? "--hlsl --shader-model" : "--no-es --version");
    arguments_add(&filter.arguments, "%u", hlsl ? shader_model(dialect) : GLSL_VERSION);
    if (dialect == DIALECT_VULKAN) {
        filter_add(&filter, "--vulkan-semantics");
    } else if (dialect & DIALECTS_DXC) {
        filter_add(&filter, "--hlsl-enable-16bit-types --hlsl-force-storage-buffer-as-uav");
    }
    if (quirk_is_active(call, QUIRK_FORWARDED_EXPRESSION)) {
        filter_add(&filter, "--force-temporary");
    }
    if (entry) {
        filter_add(&filter, case_stage(test) == SHADER_FRAGMENT ? "--stage frag --entry"
                                                                : "--stage comp --entry");
        arguments_add(&filter.arguments, "%s", entry);
    }
    filter_add(&filter, "--output {out}");
    return filter;
}

static bool decompile_in_process(const StageCall *call, const Case *test, const Words *spirv,
                                 const char *entry, char **output, Translation *translation) {
    Dialect dialect = dialect_of(call);
    spvc_context context;
    if (spvc_context_create(&context) != SPVC_SUCCESS) {
        out_of_memory();
    }
    spvc_backend backend = dialect & DIALECTS_HLSL ? SPVC_BACKEND_HLSL : SPVC_BACKEND_GLSL;
    SpvExecutionModel model = case_stage(test) == SHADER_FRAGMENT ? SpvExecutionModelFragment
                                                                  : SpvExecutionModelGLCompute;
    spvc_parsed_ir parsed;
    spvc_compiler compiler;
    const char *text = NULL;
    if (spvc_context_parse_spirv(context, spirv->items, spirv->count, &parsed) == SPVC_SUCCESS &&
        spvc_context_create_compiler(context, backend, parsed, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                     &compiler) == SPVC_SUCCESS &&
        (!entry || spvc_compiler_set_entry_point(compiler, entry, model) == SPVC_SUCCESS)) {
        set_options(call, compiler, dialect);
        spvc_compiler_compile(compiler, &text);
    }
    *output = text_copy(text);
    if (!text) {
        step_refuse(translation, VERDICT_REJECTED, "%s",
                    spvc_context_get_last_error_string(context));
    }
    spvc_context_destroy(context);
    return *output != NULL;
}

// SPIRV-Cross has one kind of error, so only the message tells an unsupported feature from a bug.
static bool admits_limit(const char *message) {
    static const char *const ADMISSIONS[] = {
        "support",
        "Cannot trivially implement",
        "cannot be expressed",
        "requires",
        "Unimplemented",
        "Cannot use",
    };
    for (size_t i = 0; i < COUNT_OF(ADMISSIONS); i++) {
        if (strstr(message, ADMISSIONS[i])) {
            return true;
        }
    }
    return false;
}

static bool begin(const StageCall *call, bool linked, Translation *translation) {
    unsigned major;
    unsigned minor;
    unsigned patch;
    spvc_get_version(&major, &minor, &patch);
    char *version = text_format("C API %u.%u.%u %s", major, minor, patch,
                                spvc_get_commit_revision_and_timestamp());
    bool ok = translator_begin(call, TRANSLATOR_SPIRV_CROSS, linked ? version : NULL, translation);
    free(version);
    return ok;
}

// `entry` is NULL for the only one.
static bool decompile(const StageCall *call, const Case *test, const Words *spirv,
                      const char *entry, char **output, Translation *translation) {
    Dialect dialect = dialect_of(call);
    Filter filter = command_line(call, dialect, test, entry);
    filter_record(&filter, translation);
    bool linked = !call->settings->executables[TRANSLATOR_SPIRV_CROSS] && !filter.shown_as;
    bool ok = begin(call, linked, translation);
    if (ok && !linked) {
        Bytes text = {0};
        ok = filter_run(&filter, call, spirv->items, spirv->count * 4, &text, translation);
        *output = (char *)text.items;
    } else if (ok) {
        ok = decompile_in_process(call, test, spirv, entry, output, translation);
    }
    if (translation->verdict == VERDICT_REJECTED && admits_limit(translation->message)) {
        translation->verdict = VERDICT_UNSUPPORTED;
    }
    arguments_free(&filter.arguments);
    return ok;
}

static bool write_text(const StageCall *call, const Case *test, const Artefact *input,
                       Bytes *output, Translation *translation) {
    (void)input;
    Words spirv = {0};
    char *entry = NULL;
    char *text = NULL;
    bool ok = prepare_for_writer(call, test, &spirv, &entry, translation) &&
              decompile(call, test, &spirv, entry, &text, translation);
    if (ok) {
        mend_text(call, &text);
        VEC_APPEND(output, text, strlen(text));
    }
    free(text);
    free(entry);
    VEC_FREE(&spirv);
    return ok;
}

Step cross_step(Dialect dialect) {
    return (Step){
        .takes = LANGUAGE_SPIRV,
        .gives = dialect_language(dialect),
        .file = dialect_file(dialect),
        .component = translator_name(TRANSLATOR_SPIRV_CROSS),
        .run = write_text,
    };
}
