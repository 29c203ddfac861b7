// Text and files to SPIR-V: GLSL through glslang, assembly through SPIRV-Tools, and HLSL, WGSL and
// Slang through their own compilers.
#pragma once

#include "program/language.h"
#include "program/module.h"

enum {
    SOURCE_SIZE_LIMIT = 16 * 1024 * 1024, // bytes of a file, or of a shader with its includes
};

// The compilers that are programs of their own. X(enum suffix, program)
#define COMPILERS(X) \
    X(DXC, "dxc")    \
    X(TINT, "tint")  \
    X(NAGA, "naga")  \
    X(SLANGC, "slangc")

typedef enum {
#define X(suffix, program) COMPILER_##suffix,
    COMPILERS(X)
#undef X
    COMPILER_COUNT
} Compiler;

const char *compiler_name(Compiler compiler);

#define DXC_REMEDY                             \
    "install dxc from the Vulkan SDK or from " \
    "https://github.com/microsoft/DirectXShaderCompiler, or name it with --dxc"

// HLSL's [WaveSize]. {0} where there is none.
typedef struct {
    uint32_t least;
    uint32_t most;
    uint32_t preferred; // or 0
} WaveSize;

// What a source file declares that its module does not record.
typedef struct {
    Language language;
    bool without_dxc; // it is HLSL, and glslang compiled it
    WaveSize wave_size;
} SourceFacts;

// {0} compiles "main" to SPIR-V 1.3, with no debug information.
typedef struct {
    uint32_t version;  // a SPIRV_VERSION; 0: what assembly states, else the oldest that fits
    const char *entry; // the function to compile, outside GLSL; NULL: "main"
    const char *const *defines; // NAME or NAME=VALUE; in WGSL, overrides
    size_t define_count;
    const char *const *include_paths; // searched after the including file's folder
    size_t include_path_count;
    // If not NULL, the file that the text came from: errors and OpLine name it, and #include
    // works, and an extension such as .frag gives the stage. Else the text is compiled exactly as
    // it stands.
    const char *path;
    bool fragment;          // it is a fragment shader; source_load also tells that by itself
    bool sixteen_bit_types; // HLSL's `half` has 16 bits
    bool keep_functions;    // HLSL is not legalized, so nothing is inlined and it may be invalid

    // The rest are for source_load.
    const char *commands[COMPILER_COUNT]; // each with its flags; NULL where there is none
    const char *shader_model;             // "6_6"; NULL: the default
    bool direct3d_layout;
    SourceFacts *facts; // filled if not NULL
} SourceOptions;

// GLSL or HLSL by glslang, for Vulkan. HLSL is legalized; resources without a binding get one. The
// result is not validated. On failure the message is glslang's log. `options` may be NULL.
bool source_compile(Language language, const char *text, const SourceOptions *options, Words *spirv,
                    Error *error);
// The text as glslang's preprocessor leaves it, or NULL.
char *source_preprocess(Language language, const char *text, const SourceOptions *options,
                        Error *error);
// Assembles for the version in the text's header comment, unless `version` is not 0.
bool source_assemble(const char *text, uint32_t version, Words *spirv, Error *error);
// A user's file, in any of the languages; `options->path` is ignored. The result is not validated.
bool source_load(const char *path, const SourceOptions *options, Words *spirv, Error *error);
// Reads a user's text file: UTF-8, with LF line ends, no byte order mark and plain spaces.
char *source_read_text(const char *path, Error *error);
// The value of DXC's -fspv-target-env for a SPIRV_VERSION; 1.3 at least.
const char *source_dxc_environment(uint32_t version);
// The version of glslang.
const char *source_compiler_version(void);
