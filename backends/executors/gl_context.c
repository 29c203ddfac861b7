#include "backends/executors/gl_context.h"

#include <EGL/eglext.h>

enum {
    MAX_DEVICES = 64
};

#define EGL_FUNCTION(Type, name) Type name = (Type)eglGetProcAddress(#name)

static bool open_display(Gl *gl, uint32_t ordinal, uint32_t *device_count, Error *error) {
    EGL_FUNCTION(PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT);
    EGL_FUNCTION(PFNEGLQUERYDEVICESTRINGEXTPROC, eglQueryDeviceStringEXT);
    EGL_FUNCTION(PFNEGLGETPLATFORMDISPLAYEXTPROC, eglGetPlatformDisplayEXT);
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!eglQueryDevicesEXT || !eglQueryDeviceStringEXT || !eglGetPlatformDisplayEXT ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count) || ordinal >= (uint32_t)count) {
        return FAIL(error, ERROR_MACHINE, "the driver does not load, or finds no device");
    }
    *device_count = (uint32_t)count;
    const char *extensions = eglQueryDeviceStringEXT(devices[ordinal], EGL_EXTENSIONS);
    gl->software = extensions && strstr(extensions, "EGL_MESA_device_software");
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[ordinal], NULL);
    if (!eglInitialize(display, NULL, NULL)) {
        return FAIL(error, ERROR_MACHINE, "eglInitialize: error 0x%x", eglGetError());
    }
    gl->display = display;
    return true;
}

static EGLContext create_context(EGLDisplay display, EGLConfig config, bool notify_resets) {
    const EGLint attributes[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 4},
        {EGL_CONTEXT_MINOR_VERSION, 5},
        {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {notify_resets ? EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY : EGL_NONE,
         EGL_LOSE_CONTEXT_ON_RESET},
        {EGL_NONE, EGL_NONE},
    };
    return eglCreateContext(display, config, EGL_NO_CONTEXT, (const EGLint *)attributes);
}

static bool open_context(Gl *gl, Error *error) {
    static const EGLint WANTED[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                    EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config = EGL_NO_CONFIG_KHR;
    EGLint count = 0;
    eglChooseConfig(gl->display, WANTED, &config, 1, &count);
    if (eglBindAPI(EGL_OPENGL_API)) {
        gl->context = create_context(gl->display, config, true);
        if (gl->context == EGL_NO_CONTEXT) {
            gl->context = create_context(gl->display, config, false);
        }
    }
    if (gl->context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl->context)) {
        return FAIL(error, ERROR_MACHINE, "it gives no OpenGL 4.5 context: EGL error 0x%x",
                    eglGetError());
    }
    bool complete = true;
#define X(name, capitals)                                            \
    gl->name = (PFNGL##capitals##PROC)eglGetProcAddress("gl" #name); \
    complete &= gl->name != NULL;
    GL_FUNCTIONS(X)
#undef X
    return complete || FAIL(error, ERROR_MACHINE, "it lacks functions of OpenGL 4.5");
}

static char *list_extensions(const Gl *gl) {
    TextStream list;
    text_open(&list);
    fputc(' ', list.file);
    uint32_t count = gl_number(gl, GL_NUM_EXTENSIONS);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(list.file, "%s ", (const char *)gl->GetStringi(GL_EXTENSIONS, i));
    }
    return text_close(&list);
}

Gl *gl_open(uint32_t ordinal, uint32_t *device_count, Error *error) {
    Gl *gl = mem_zeroed(1, sizeof *gl);
    if (!open_display(gl, ordinal, device_count, error) || !open_context(gl, error)) {
        gl_close(gl);
        return NULL;
    }
    gl->extensions = list_extensions(gl);
    // Mesa also falls back to it on a GPU that it has no driver for.
    gl->software |= strstr(gl_text(gl, GL_RENDERER), "llvmpipe") != NULL;
    return gl;
}

void gl_close(Gl *gl) {
    if (gl->display) {
        eglMakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglTerminate(gl->display);
    }
    free(gl->extensions);
    free(gl);
}

bool gl_has(const Gl *gl, const char *extension) {
    char *word = text_format(" %s ", extension);
    bool has = strstr(gl->extensions, word) != NULL;
    free(word);
    return has;
}

uint32_t gl_number(const Gl *gl, GLenum name) {
    GLint number = 0;
    gl->GetIntegerv(name, &number);
    return (uint32_t)number;
}

uint32_t gl_number_at(const Gl *gl, GLenum name, uint32_t index) {
    GLint number = 0;
    gl->GetIntegeri_v(name, index, &number);
    return (uint32_t)number;
}

const char *gl_text(const Gl *gl, GLenum name) {
    const char *text = (const char *)gl->GetString(name);
    return text ? text : "";
}
