// A headless OpenGL context on one of EGL's devices, current in the calling thread.
#pragma once

#include "base/base.h"

#include <EGL/egl.h>
#include <GL/glcorearb.h>

// X(name without "gl", the same in capitals)
#define GL_FUNCTIONS(X)                               \
    X(AttachShader, ATTACHSHADER)                     \
    X(BindBufferBase, BINDBUFFERBASE)                 \
    X(CompileShader, COMPILESHADER)                   \
    X(CreateBuffers, CREATEBUFFERS)                   \
    X(CreateProgram, CREATEPROGRAM)                   \
    X(CreateShader, CREATESHADER)                     \
    X(DeleteBuffers, DELETEBUFFERS)                   \
    X(DeleteProgram, DELETEPROGRAM)                   \
    X(DeleteShader, DELETESHADER)                     \
    X(DispatchCompute, DISPATCHCOMPUTE)               \
    X(Finish, FINISH)                                 \
    X(GetError, GETERROR)                             \
    X(GetGraphicsResetStatus, GETGRAPHICSRESETSTATUS) \
    X(GetIntegeri_v, GETINTEGERI_V)                   \
    X(GetIntegerv, GETINTEGERV)                       \
    X(GetNamedBufferSubData, GETNAMEDBUFFERSUBDATA)   \
    X(GetProgramInfoLog, GETPROGRAMINFOLOG)           \
    X(GetProgramiv, GETPROGRAMIV)                     \
    X(GetShaderInfoLog, GETSHADERINFOLOG)             \
    X(GetShaderiv, GETSHADERIV)                       \
    X(GetString, GETSTRING)                           \
    X(GetStringi, GETSTRINGI)                         \
    X(LinkProgram, LINKPROGRAM)                       \
    X(MemoryBarrier, MEMORYBARRIER)                   \
    X(NamedBufferData, NAMEDBUFFERDATA)               \
    X(NamedBufferSubData, NAMEDBUFFERSUBDATA)         \
    X(ShaderSource, SHADERSOURCE)                     \
    X(UseProgram, USEPROGRAM)

typedef struct {
    EGLDisplay display;
    EGLContext context;
    char *extensions; // each between two spaces
    bool software;
#define X(name, capitals) PFNGL##capitals##PROC name;
    GL_FUNCTIONS(X)
#undef X
} Gl;

// OpenGL 4.5 or later, core profile. NULL on failure.
Gl *gl_open(uint32_t ordinal, uint32_t *device_count, Error *error);
void gl_close(Gl *gl);
bool gl_has(const Gl *gl, const char *extension);
// These give 0 and "" where the driver gives nothing.
uint32_t gl_number(const Gl *gl, GLenum name);
uint32_t gl_number_at(const Gl *gl, GLenum name, uint32_t index);
const char *gl_text(const Gl *gl, GLenum name);
