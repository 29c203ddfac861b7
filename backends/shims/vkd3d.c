// wavefuzz-vkd3d: DXIL to SPIR-V by libvkd3d-shader. vkd3d's own vkd3d-compiler targets Vulkan 1.0,
// and so refuses every wave op. This needs only libc, so that it can start under the dynamic linker
// of whichever tree the library comes from.
//
// usage: wavefuzz-vkd3d [--library FILE] IN.dxil OUT.spv | --version
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// What this needs of the library's stable interface. Debian 12's header predates DXIL.
enum {
    INFO_COMPILE = 0,
    INFO_INTERFACE = 1,
    INFO_DESCRIPTORS = 2,
    INFO_SPIRV_TARGET = 4,
    SOURCE_DXIL = 4,
    TARGET_SPIRV = 1,
    ENVIRONMENT_VULKAN_1_1 = 3,
    EXTENSION_DEMOTE = 1,
    LOG_ERRORS = 1,
    OPTION_STRIP_DEBUG = 1,
    OPTION_BUFFER_UAV = 2,
    UAV_STORAGE_BUFFER = 1,
    OPTION_FEATURES = 10,
    FEATURES_INT64_FLOAT64_WAVE_OPS = 7,
    RESOURCE_BUFFER = 1,
    BINDS_BUFFER = 1,
    BINDS_IMAGE = 2,
};

typedef struct {
    const void *data;
    size_t size;
} ShaderBytes;

typedef struct {
    unsigned type;
    const void *next;
    ShaderBytes source;
    unsigned source_type;
    unsigned target_type;
    const unsigned (*options)[2];
    unsigned option_count;
    unsigned log_level;
    const char *source_name;
} CompileInfo;

typedef struct {
    unsigned type;
    const void *next;
    const char *entry_point;
    unsigned environment;
    const unsigned *extensions;
    unsigned extension_count;
    void *unused[5];
} TargetInfo;

typedef struct {
    unsigned type;
    unsigned space;
    unsigned index;
    unsigned resource_type;
    unsigned data_type;
    unsigned flags;
    unsigned count;
} Descriptor;

typedef struct {
    unsigned type;
    const void *next;
    Descriptor *items;
    unsigned count;
} DescriptorsInfo;

typedef struct {
    unsigned type;
    unsigned space;
    unsigned index;
    unsigned visibility;
    unsigned flags;
    unsigned set;
    unsigned binding;
    unsigned count;
} ResourceBinding;

typedef struct {
    unsigned type;
    const void *next;
    ResourceBinding *bindings;
    unsigned count;
    void *unused[6];
} InterfaceInfo;

static _Noreturn void fail(const char *message) {
    fprintf(stderr, "%s\n", message ? message : "vkd3d-shader fails without a message");
    exit(EXIT_FAILURE);
}

static void *find(void *library, const char *name) {
    void *symbol = library ? dlsym(library, name) : NULL;
    if (!symbol) {
        fail(dlerror());
    }
    return symbol;
}

static ShaderBytes read_code(const char *path) {
    FILE *file = fopen(path, "rb");
    struct stat status;
    void *data = file && stat(path, &status) == 0 ? malloc((size_t)status.st_size + 1) : NULL;
    if (!data) {
        fail("cannot read the input");
    }
    ShaderBytes code = {data, fread(data, 1, (size_t)status.st_size, file)};
    fclose(file);
    return code;
}

// As DXC does for SPIR-V: a register's space is its set, and its number its binding.
static InterfaceInfo bind_registers(void *library, CompileInfo info) {
    int (*scan)(const CompileInfo *, char **) = find(library, "vkd3d_shader_scan");
    DescriptorsInfo descriptors = {.type = INFO_DESCRIPTORS};
    char *messages = NULL;
    info.next = &descriptors;
    if (scan(&info, &messages) < 0) {
        fail(messages);
    }
    ResourceBinding *bindings = calloc(descriptors.count + 1, sizeof *bindings);
    for (unsigned i = 0; bindings && i < descriptors.count; i++) {
        const Descriptor *found = &descriptors.items[i];
        bindings[i] = (ResourceBinding){
            .type = found->type,
            .space = found->space,
            .index = found->index,
            .flags = found->resource_type == RESOURCE_BUFFER ? BINDS_BUFFER : BINDS_IMAGE,
            .set = found->space,
            .binding = found->index,
            .count = found->count,
        };
    }
    return (InterfaceInfo){
        .type = INFO_INTERFACE, .bindings = bindings, .count = bindings ? descriptors.count : 0};
}

static ShaderBytes translate(void *library, const char *path) {
    static const unsigned OPTIONS[][2] = {{OPTION_STRIP_DEBUG, true},
                                          {OPTION_BUFFER_UAV, UAV_STORAGE_BUFFER},
                                          {OPTION_FEATURES, FEATURES_INT64_FLOAT64_WAVE_OPS}};
    static const unsigned EXTENSIONS[] = {EXTENSION_DEMOTE};
    static InterfaceInfo interface;
    static CompileInfo info = {.type = INFO_COMPILE,
                               .source_type = SOURCE_DXIL,
                               .target_type = TARGET_SPIRV,
                               .options = OPTIONS,
                               .option_count = sizeof OPTIONS / sizeof *OPTIONS,
                               .log_level = LOG_ERRORS};
    static const TargetInfo TARGET = {.type = INFO_SPIRV_TARGET,
                                      .next = &interface,
                                      .environment = ENVIRONMENT_VULKAN_1_1,
                                      .extensions = EXTENSIONS,
                                      .extension_count = 1};
    info.source = read_code(path);
    info.source_name = path;
    interface = bind_registers(library, info);
    info.next = &TARGET;
    int (*compile)(const CompileInfo *, ShaderBytes *, char **) =
        find(library, "vkd3d_shader_compile");
    ShaderBytes spirv = {0};
    char *messages = NULL;
    if (compile(&info, &spirv, &messages) < 0) {
        fail(messages);
    }
    return spirv;
}

int main(int argc, char **argv) {
    bool named = argc > 2 && strcmp(argv[1], "--library") == 0;
    void *library = dlopen(named ? argv[2] : "libvkd3d-shader.so.1", RTLD_NOW);
    char **operands = argv + (named ? 3 : 1);
    if (argv + argc - operands == 1 && strcmp(*operands, "--version") == 0) {
        const char *(*version)(unsigned *, unsigned *) = find(library, "vkd3d_shader_get_version");
        const char *text = version(NULL, NULL);
        puts(strchr(text, ' ') ? strchr(text, ' ') + 1 : text); // without the library's name
        return EXIT_SUCCESS;
    }
    if (argv + argc - operands != 2) {
        fail("usage: wavefuzz-vkd3d [--library FILE] IN.dxil OUT.spv | --version");
    }
    ShaderBytes spirv = translate(library, operands[0]);
    FILE *file = fopen(operands[1], "wb");
    size_t written = file ? fwrite(spirv.data, 1, spirv.size, file) : 0;
    if (!file || fclose(file) != 0 || written != spirv.size) {
        fail("cannot write the output");
    }
    return EXIT_SUCCESS;
}
