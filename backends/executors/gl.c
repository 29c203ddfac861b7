// Runs the `glsl` stage's desktop GLSL on OpenGL. Translation.source says what is bound where.
#include "backends/executors/gl_draw.h"
#include "backends/executors/limits.h"
#include "backends/executors/manifests.h"
#include "program/varyings.h"

enum {
    // A std140 block's size is rounded up to this, and its buffer must cover that.
    BLOCK_ALIGNMENT = 16,
    LOG_SIZE = 1024,
};

static bool admits_buffers(const Gl *gl, const Case *test, Error *why) {
    uint32_t storage_blocks = 0;
    uint32_t uniform_blocks = 0;
    size_t points = test->buffers.count + (test->push_constants.count > 0);
    for (size_t i = 0; i < points; i++) {
        const Buffer *buffer = i < test->buffers.count ? &test->buffers.items[i] : NULL;
        if (buffer && buffer->kind == BUFFER_COLOR) {
            if (!limit_holds(buffer->binding + 1, gl_number(gl, GL_MAX_DRAW_BUFFERS),
                             "colour targets", why)) {
                return false;
            }
            continue;
        }
        if (buffer && buffer->kind != BUFFER_STORAGE && buffer->kind != BUFFER_UNIFORM) {
            return FAIL(why, ERROR_MACHINE, "it takes only storage and uniform buffers");
        }
        bool uniform = buffer && buffer->kind == BUFFER_UNIFORM;
        ++*(uniform ? &uniform_blocks : &storage_blocks);
        GLenum size = uniform ? GL_MAX_UNIFORM_BLOCK_SIZE : GL_MAX_SHADER_STORAGE_BLOCK_SIZE;
        GLenum count =
            uniform ? GL_MAX_UNIFORM_BUFFER_BINDINGS : GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS;
        if (!limit_holds(buffer ? (double)buffer->data.count : 0, gl_number(gl, size),
                         "bytes in a buffer", why) ||
            !limit_holds((double)i + 1, gl_number(gl, count), "binding points", why)) {
            return false;
        }
    }
    bool drawn = case_stage(test) == SHADER_FRAGMENT;
    GLenum storage =
        drawn ? GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS : GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS;
    GLenum uniform = drawn ? GL_MAX_FRAGMENT_UNIFORM_BLOCKS : GL_MAX_COMPUTE_UNIFORM_BLOCKS;
    return limit_holds(storage_blocks, gl_number(gl, storage), "storage buffers", why) &&
           limit_holds(uniform_blocks, gl_number(gl, uniform), "uniform buffers", why);
}

// For a draw, it also gives the vertex shader, which the caller frees.
static bool admits(const Gl *gl, const Case *test, char **vertex, Error *why) {
    uint32_t groups[3];
    for (uint32_t i = 0; i < 3; i++) {
        groups[i] = gl_number_at(gl, GL_MAX_COMPUTE_WORK_GROUP_COUNT, i);
    }
    uint32_t shared_bytes = gl_number(gl, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
    Module *module = module_read(&test->spirv, why);
    bool admitted = module && limits_hold_dispatch(test, module, groups, shared_bytes, why) &&
                    admits_buffers(gl, test, why);
    if (admitted && case_stage(test) == SHADER_FRAGMENT) {
        *vertex = varyings_vertex_glsl(module, test, why);
        admitted = *vertex != NULL;
    }
    module_free(module);
    return admitted;
}

// Where it does not compile, `log` gets why.
static bool attach(const Gl *gl, GLuint program, GLenum stage, const char *source, char *log) {
    GLint ok = GL_FALSE;
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, &source, NULL);
    gl->CompileShader(shader);
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    gl->GetShaderInfoLog(shader, LOG_SIZE, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return ok;
}

// With a vertex shader, `source` is a fragment shader. 0 on failure.
static GLuint compile(const Gl *gl, const char *source, const char *vertex, Error *why) {
    char log[LOG_SIZE] = "";
    GLuint program = gl->CreateProgram();
    GLint ok = (!vertex || attach(gl, program, GL_VERTEX_SHADER, vertex, log)) &&
               attach(gl, program, vertex ? GL_FRAGMENT_SHADER : GL_COMPUTE_SHADER, source, log);
    if (ok) {
        gl->LinkProgram(program);
        gl->GetProgramiv(program, GL_LINK_STATUS, &ok);
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    }
    if (ok) {
        return program;
    }
    gl->DeleteProgram(program);
    // Warnings may come first, and would then make one refusal look like many.
    const char *line = strcasestr(log, "error");
    while (line && line > log && line[-1] != '\n') {
        line--;
    }
    error_set(why, ERROR_INPUT, "the GLSL does not compile: %s", line ? line : log);
    return 0;
}

static void bind(const Gl *gl, GLuint name, GLenum target, size_t point, const Bytes *data) {
    size_t size = MAX(data->count, BLOCK_ALIGNMENT);
    if (target == GL_UNIFORM_BUFFER) {
        size = (size + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
    } else if (data->count) {
        size = data->count; // the length of a runtime array depends on it
    }
    gl->NamedBufferData(name, (GLsizeiptr)size, NULL, GL_DYNAMIC_READ);
    if (data->count) {
        gl->NamedBufferSubData(name, 0, (GLsizeiptr)data->count, data->items);
    }
    gl->BindBufferBase(target, (GLuint)point, name);
}

static void dispatch(const Gl *gl, GLuint program, Case *test) {
    size_t count = test->buffers.count;
    GLuint *names = mem_zeroed(count + 1, sizeof *names);
    gl->CreateBuffers((GLsizei)count + 1, names);
    for (size_t i = 0; i < count; i++) {
        const Buffer *buffer = &test->buffers.items[i];
        if (buffer->kind != BUFFER_COLOR) {
            bind(gl, names[i],
                 buffer->kind == BUFFER_UNIFORM ? GL_UNIFORM_BUFFER : GL_SHADER_STORAGE_BUFFER, i,
                 &buffer->data);
        }
    }
    if (test->push_constants.count) {
        bind(gl, names[count], GL_SHADER_STORAGE_BUFFER, count, &test->push_constants);
    }
    gl->UseProgram(program);
    executor_dispatching();
    if (case_stage(test) == SHADER_FRAGMENT) {
        gl_draw(gl, test);
    } else {
        gl->DispatchCompute(test->groups[0], test->groups[1], test->groups[2]);
    }
    gl->MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    gl->Finish();
    for (size_t i = 0; i < count; i++) {
        Bytes *data = &test->buffers.items[i].data;
        if (data->count && test->buffers.items[i].kind != BUFFER_COLOR) {
            gl->GetNamedBufferSubData(names[i], 0, (GLsizeiptr)data->count, data->items);
        }
    }
    gl->UseProgram(0);
    gl->DeleteBuffers((GLsizei)count + 1, names);
    free(names);
}

static RunOutcome compile_and_run(const Gl *gl, Case *test, const char *source, const char *vertex,
                                  Error *why) {
    GLuint program = compile(gl, source, vertex, why);
    if (program) {
        dispatch(gl, program, test);
        gl->DeleteProgram(program);
    }
    if (gl->GetGraphicsResetStatus() != GL_NO_ERROR) {
        error_set(why, ERROR_MACHINE, "the context was lost");
        return RUN_LOST;
    }
    GLenum failure = gl->GetError();
    while (failure != GL_CONTEXT_LOST && gl->GetError() != GL_NO_ERROR) {
    }
    if (program && failure != GL_NO_ERROR) {
        error_set(why, ERROR_MACHINE, "the dispatch gave OpenGL error 0x%x", failure);
        return failure == GL_CONTEXT_LOST ? RUN_LOST : RUN_UNSUPPORTED;
    }
    return program ? RUN_FINISHED : RUN_REJECTED;
}

static RunOutcome run_gl(void *state, Case *test, RunContext *context, Error *why) {
    const char *source = context->source;
    if (!source) {
        error_set(why, ERROR_INPUT, "it runs only GLSL");
        return RUN_UNSUPPORTED;
    }
    char *vertex = NULL;
    RunOutcome outcome = admits(state, test, &vertex, why)
                             ? compile_and_run(state, test, source, vertex, why)
                             : RUN_UNSUPPORTED;
    free(vertex);
    return outcome;
}

// GL_ARB_shader_ballot has no query for it, so a shader reads it.
static uint32_t find_subgroup_size(const Gl *gl) {
    static const char SOURCE[] = "#version 450\n"
                                 "#extension GL_ARB_shader_ballot : require\n"
                                 "layout(local_size_x = 1) in;\n"
                                 "layout(binding = 0) buffer Result { uint size; };\n"
                                 "void main() { size = gl_SubGroupSizeARB; }\n";
    if (gl_has(gl, "GL_KHR_shader_subgroup")) {
        return gl_number(gl, GL_SUBGROUP_SIZE_KHR);
    }
    if (gl_has(gl, "GL_NV_shader_thread_group")) {
        return gl_number(gl, GL_WARP_SIZE_NV);
    }
    Case test = {.groups = {1, 1, 1}};
    VEC_PUSH(&test.buffers, buffer_zeroed(0, 1));
    Error ignored;
    compile_and_run(gl, &test, SOURCE, NULL, &ignored);
    uint32_t size = buffer_word(&test.buffers.items[0], 0);
    case_free(&test);
    return size;
}

// KHR_shader_subgroup promises only the basic ops. The `glsl` stage works out what other extensions
// offer.
static FeatureSet find_subgroup_features(const Gl *gl) {
    static const struct {
        uint32_t bit;
        Feature feature;
    } PARTS[] = {
        {GL_SUBGROUP_FEATURE_BASIC_BIT_KHR, FEATURE_BASIC},
        {GL_SUBGROUP_FEATURE_VOTE_BIT_KHR, FEATURE_VOTE},
        {GL_SUBGROUP_FEATURE_ARITHMETIC_BIT_KHR, FEATURE_ARITHMETIC},
        {GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR, FEATURE_BALLOT},
        {GL_SUBGROUP_FEATURE_SHUFFLE_BIT_KHR, FEATURE_SHUFFLE},
        {GL_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT_KHR, FEATURE_SHUFFLE_RELATIVE},
        {GL_SUBGROUP_FEATURE_CLUSTERED_BIT_KHR, FEATURE_CLUSTERED},
        {GL_SUBGROUP_FEATURE_QUAD_BIT_KHR, FEATURE_QUAD},
    };
    uint32_t supported = gl_has(gl, "GL_KHR_shader_subgroup")
                             ? gl_number(gl, GL_SUBGROUP_SUPPORTED_FEATURES_KHR)
                             : 0;
    FeatureSet features = 0;
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        features |= supported & PARTS[i].bit ? FEATURE_BIT(PARTS[i].feature) : 0;
    }
    return features;
}

static void narrow(const Gl *gl, uint32_t subgroup_size, Target *target) {
    bool nvidia = gl_has(gl, "GL_NV_gpu_shader5");
    const struct {
        Feature feature;
        bool present;
    } optional[] = {
        {FEATURE_INT8, nvidia},
        {FEATURE_INT16, nvidia || gl_has(gl, "GL_AMD_gpu_shader_int16")},
        {FEATURE_FLOAT16, nvidia || gl_has(gl, "GL_AMD_gpu_shader_half_float")},
        {FEATURE_INT64, gl_has(gl, "GL_ARB_gpu_shader_int64")},
        {FEATURE_FRAGMENT,
         !gl_has(gl, "GL_KHR_shader_subgroup") ||
             gl_number(gl, GL_SUBGROUP_SUPPORTED_STAGES_KHR) & GL_FRAGMENT_SHADER_BIT},
    };
    target->features = FEATURE_BIT(FEATURE_FLOAT64) | FEATURE_BIT(FEATURE_PUSH_CONSTANTS) |
                       FEATURE_BIT(FEATURE_SPEC_CONSTANTS) | find_subgroup_features(gl);
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        target->features |= optional[i].present ? FEATURE_BIT(optional[i].feature) : 0;
    }
    target->subgroup_size = target->min_subgroup_size = target->max_subgroup_size = subgroup_size;
    target->max_invocations =
        MIN(target->max_invocations, gl_number(gl, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS));
    for (uint32_t i = 0; i < 3; i++) {
        target->max_local_size[i] =
            MIN(target->max_invocations, gl_number_at(gl, GL_MAX_COMPUTE_WORK_GROUP_SIZE, i));
    }
}

// GL_EXT_memory_object's DEVICE_UUID_EXT matches Vulkan's deviceUUID. glcorearb.h lacks it.
static void find_uuid(const Gl *gl, Device *device) {
    static const GLenum DEVICE_UUID = 0x9597;
    typedef void GetBytes(GLenum name, GLuint index, GLubyte * data);
    GetBytes *get_bytes = (GetBytes *)eglGetProcAddress("glGetUnsignedBytei_vEXT");
    if (get_bytes && gl_has(gl, "GL_EXT_memory_object")) {
        uint8_t uuid[16] = {0};
        get_bytes(DEVICE_UUID, 0, uuid);
        if (gl->GetError() == GL_NO_ERROR) {
            device_set_uuid(device, uuid);
        }
    }
}

// GL_VERSION is like "4.5 (Core Profile) Mesa 22.3.6" or "4.5.0 NVIDIA 580.65.06".
static void describe(const Gl *gl, Device *device) {
    const char *version = gl_text(gl, GL_VERSION);
    int api_length = (int)strcspn(version, " ");
    snprintf(device->name, sizeof device->name, "%s", gl_text(gl, GL_RENDERER));
    snprintf(device->info, sizeof device->info, "%s %s", gl_text(gl, GL_VENDOR), version);
    snprintf(device->api, sizeof device->api, "OpenGL %.*s", api_length, version);
    // The OpenGL compiler differs from the same vendor's Vulkan compiler, so it is blamed under its
    // own name.
    device_set_driver(device, gl->software ? device->name : device->info);
    if (!gl->software) {
        size_t length = strlen(device->driver);
        snprintf(device->driver + length, sizeof device->driver - length, "-gl");
    }
    device_set_version(device, version + api_length);
    device->hardware = !gl->software;
    find_uuid(gl, device);
}

static void *open_gl(const char *argument, Device *device, Target *target, uint32_t *device_count,
                     Error *error) {
    (void)argument;
    Gl *gl = gl_open(device->ordinal, device_count, error);
    if (!gl) {
        return NULL;
    }
    describe(gl, device);
    uint32_t subgroup_size = find_subgroup_size(gl);
    if (subgroup_size == 0 || subgroup_size > MAX_SUBGROUP_SIZE) {
        error_set(error, ERROR_MACHINE, "%s has no subgroup extension", device->name);
        gl_close(gl);
        return NULL;
    }
    narrow(gl, subgroup_size, target);
    return gl;
}

static const char *list_extensions(void *state) {
    return ((const Gl *)state)->extensions;
}

static void close_gl(void *state) {
    gl_close(state);
}

const Executor GL_EXECUTOR = {
    .name = "gl",
    .summary = "OpenGL drivers, through EGL",
    .remedy = "install libegl-mesa0 and libgl1-mesa-dri (llvmpipe), or a GPU's EGL driver",
    .takes = LANGUAGE_OPENGL_GLSL,
    .gives = LANGUAGE_BUFFERS,
    .gl_extensions = list_extensions,
    .find_manifests = manifests_find_egl,
    .manifest_variables = EGL_MANIFEST_VARIABLES,
    .open = open_gl,
    .run = run_gl,
    .close = close_gl,
};
