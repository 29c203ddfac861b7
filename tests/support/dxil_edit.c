#include "tests/support/dxil_edit.h"

#include "backends/places.h"
#include "base/process.h"

#include <dlfcn.h>
#include <libgen.h>

// What this needs of dxcapi.h. An object starts with a table of its methods.
typedef struct {
    uint32_t first;
    uint16_t second;
    uint16_t third;
    uint8_t rest[8];
} Guid;

typedef struct {
    void (**methods)(void);
} ComObject;

enum {
    LIBRARY_CREATE_BLOB = 6, // CreateBlobWithEncodingFromPinned
    ASSEMBLE_OR_VALIDATE = 3,
    RESULT_STATUS = 3,
    RESULT_BLOB = 4,
    BLOB_POINTER = 3,
    BLOB_SIZE = 4,
    UTF8 = 65001,
    SIGN_IN_PLACE = 1,
};

// Each is a class and its interface.
static const Guid LIBRARY[] = {
    {0x6245d6af, 0x66e0, 0x48fd, {0x80, 0xb4, 0x4d, 0x27, 0x17, 0x96, 0x74, 0x8c}},
    {0xe5204dc7, 0xd18c, 0x4c3c, {0xbd, 0xfb, 0x85, 0x16, 0x73, 0x98, 0x0f, 0xe7}}};
static const Guid ASSEMBLER[] = {
    {0xd728db68, 0xf903, 0x4f80, {0x94, 0xcd, 0xdc, 0xcf, 0x76, 0xec, 0x71, 0x51}},
    {0x091f7a26, 0x1c1f, 0x4948, {0x90, 0x4b, 0xe6, 0xe3, 0xa8, 0xa7, 0x71, 0xd5}}};
static const Guid VALIDATOR[] = {
    {0x8ca3e215, 0xf728, 0x4cf3, {0x8c, 0xdd, 0x88, 0xaf, 0x91, 0x75, 0x87, 0xa1}},
    {0xa6e82bd2, 0x1fd7, 0x4826, {0x98, 0x11, 0x28, 0x57, 0xe7, 0x97, 0xf4, 0x9a}}};

#define METHOD(object, index, Result, ...) ((Result(*)(__VA_ARGS__))(object)->methods[index])

// The library is in lib/ beside the bin/ of dxc.
static ComObject *create(const char *dxc, const Guid kind[2]) {
    char *real = realpath(dxc, NULL);
    char *path = text_format("%s/../lib/libdxcompiler.so", dirname(real));
    void *library = dlopen(path, RTLD_NOW);
    int (*create_instance)(const Guid *, const Guid *, ComObject **) =
        library ? dlsym(library, "DxcCreateInstance") : NULL;
    ComObject *object = NULL;
    if (create_instance) {
        create_instance(&kind[0], &kind[1], &object);
    }
    free(path);
    free(real);
    return object;
}

static bool succeeded(ComObject *result) {
    int status = -1;
    if (result) {
        METHOD(result, RESULT_STATUS, int, ComObject *, int *)(result, &status);
    }
    return status >= 0;
}

static bool assemble(const char *dxc, const char *text, const char *output) {
    ComObject *library = create(dxc, LIBRARY);
    ComObject *assembler = create(dxc, ASSEMBLER);
    ComObject *validator = create(dxc, VALIDATOR);
    ComObject *blob = NULL;
    ComObject *result = NULL;
    if (!library || !assembler || !validator) {
        return false;
    }
    METHOD(library, LIBRARY_CREATE_BLOB, int, ComObject *, const char *, uint32_t, uint32_t,
           ComObject **)
    (library, text, (uint32_t)strlen(text), UTF8, &blob);
    METHOD(assembler, ASSEMBLE_OR_VALIDATE, int, ComObject *, ComObject *, ComObject **)
    (assembler, blob, &result);
    if (!succeeded(result)) {
        return false;
    }
    METHOD(result, RESULT_BLOB, int, ComObject *, ComObject **)(result, &blob);
    METHOD(validator, ASSEMBLE_OR_VALIDATE, int, ComObject *, ComObject *, uint32_t, ComObject **)
    (validator, blob, SIGN_IN_PLACE, &result);
    return succeeded(result) &&
           file_write(output, METHOD(blob, BLOB_POINTER, void *, ComObject *)(blob),
                      METHOD(blob, BLOB_SIZE, size_t, ComObject *)(blob), &(Error){0});
}

int dxil_edit(const char *from, const char *to, const char *input, const char *output) {
    char *dxc = places_program("dxc");
    char *words[] = {dxc, "-dumpbin", (char *)input};
    ProcessResult listing = {0};
    bool ok = dxc && process_run(&(Arguments){.items = words, .count = COUNT_OF(words)}, 0,
                                 &listing, &(Error){0});
    const char *last = NULL;
    for (const char *at = listing.output; ok && (at = strstr(at, from)); at++) {
        last = at;
    }
    char *text = last ? text_format("%.*s%s%s", (int)(last - listing.output), listing.output, to,
                                    last + strlen(from))
                      : text_copy(listing.output);
    ok = ok && assemble(dxc, text, output);
    free(text);
    free(listing.output);
    free(dxc);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
