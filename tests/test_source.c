#include "program/reflect.h"
#include "program/source.h"
#include "tests/support/support.h"

#include <byteswap.h>

static const char ASSEMBLY[] = "OpCapability Shader\n"
                               "OpMemoryModel Logical GLSL450\n"
                               "OpEntryPoint GLCompute %main \"main\"\n"
                               "OpExecutionMode %main LocalSize 1 1 1\n"
                               "%void = OpTypeVoid\n"
                               "%type = OpTypeFunction %void\n"
                               "%main = OpFunction %void None %type\n"
                               "%entry = OpLabel\n"
                               "OpReturn\n"
                               "OpFunctionEnd\n";

static Words load(const char *path, const SourceOptions *options) {
    Words spirv;
    Error error;
    REQUIRE_OK(source_load(path, options, &spirv, &error), error);
    REQUIRE_OK(spirv_validate(&spirv, &error), error);
    return spirv;
}

static void check_refused(const char *path, const char *cause) {
    Words spirv;
    Error error;
    REQUIRE(!source_load(path, NULL, &spirv, &error));
    assert_int_equal(error.kind, ERROR_INPUT);
    assert_contains(error.message, cause);
}

static void check_same(const Words *a, Words b) {
    assert_int_equal(a->count, b.count);
    assert_memory_equal(a->items, b.items, a->count * 4);
    VEC_FREE(&b);
}

// Where the first instruction with that opcode is.
static void check_location(const Words *spirv, SpvOp op, const char *expected) {
    Error error;
    Module *module = module_read(spirv, &error);
    REQUIRE_OK(module, error);
    char *location = NULL;
    FOR_EACH_MODULE_INST (inst, module) {
        if (inst->op == op && !location) {
            location = reflect_location(spirv, inst->position);
        }
    }
    REQUIRE(location);
    assert_contains(location, expected);
    free(location);
    module_free(module);
}

static void text_is_read_as_people_save_it(void **state) {
    (void)state;
    TextStream pasted;
    text_open(&pasted);
    fputs("\xef\xbb\xbf", pasted.file);
    for (const char *c = ASSEMBLY; *c; c++) {
        fputs(*c == '\n' ? "\r\n" : *c == ' ' ? "\xc2\xa0" : (char[]){*c, 0}, pasted.file);
    }
    char *text = text_close(&pasted);
    Words plain = load(scratch_file("plain.spvasm", ASSEMBLY), NULL);
    check_same(&plain, load(scratch_file("PASTED.SPVASM", text), NULL));
    check_same(&plain, load(scratch_file("llvm.spv", ASSEMBLY), NULL));
    VEC_FREE(&plain);
    free(text);
}

static void binaries_have_either_byte_order(void **state) {
    (void)state;
    Words plain = load(scratch_file("plain.spvasm", ASSEMBLY), NULL);
    Words swapped = {0};
    FOR_EACH (word, &plain) {
        VEC_PUSH(&swapped, bswap_32(*word));
    }
    Error error;
    const char *path = scratch_path("swapped.bin");
    REQUIRE_OK(file_write(path, swapped.items, swapped.count * 4, &error), error);
    check_same(&plain, load(path, NULL));
    REQUIRE_OK(file_write(path, plain.items, plain.count * 4 - 1, &error), error);
    check_refused(path, "cut short");
    VEC_FREE(&swapped);
    VEC_FREE(&plain);
}

static void assembly_keeps_its_stated_version(void **state) {
    (void)state;
    char *text = text_format("; SPIR-V\n; Version: 1.5\n%s", ASSEMBLY);
    Words spirv = load(scratch_file("stated.spvasm", text), NULL);
    assert_int_equal(spirv.items[1], SPIRV_VERSION(5));
    VEC_FREE(&spirv);
    free(text);
}

static void bad_files_get_their_cause(void **state) {
    (void)state;
    check_refused(scratch_file("empty.comp", "\n"), "empty");
    check_refused(scratch_file("notes.txt", "hello"), "no #version");
    check_refused(scratch_file("typo.comp", "#version 450\n\nvoid main() { x = 1; }"),
                  "typo.comp:3");
    check_refused(scratch_file("lost.comp", "#version 450\n#include \"lost.h\"\n"), "lost.h");
    check_refused(scratch_file("other.hlsl", "[numthreads(1,1,1)] void CS() {}"), "--entry");
    check_refused("/dev/zero", "limit");
    Error error;
    REQUIRE_OK(file_write(scratch_path("wide.comp"), "\xff\xfe#\0v\0", 6, &error), error);
    check_refused(scratch_path("wide.comp"), "UTF-16");
}

static void lines_survive_includes(void **state) {
    (void)state;
    scratch_file("cycle.h", "#ifndef CYCLE\n#define CYCLE\n#include \"cycle.h\"\n"
                            "uint twice(uint x) {\n    return x * FACTOR;\n}\n#endif\n");
    const char *path = scratch_file("main.comp", "// before the version\n"
                                                 "#version 450\n"
                                                 "#include <cycle.h>\n"
                                                 "#if 0\n"
                                                 "#include \"absent.h\"\n"
                                                 "#include \"cycle.h\"\n"
                                                 "#endif\n"
                                                 "/*\n"
                                                 "#include \"absent.h\"\n"
                                                 "*/\n"
                                                 "buffer Data { uint word; };\n"
                                                 "void main() { word = twice(word) - 1u; }\n");
    Words spirv =
        load(path, &(SourceOptions){.defines = (const char *[]){"FACTOR=2u"}, .define_count = 1});
    check_location(&spirv, SpvOpIMul, "cycle.h:5");
    check_location(&spirv, SpvOpISub, "main.comp:12");
    VEC_FREE(&spirv);
}

static void hlsl_is_legalized_and_keeps_its_lines(void **state) {
    (void)state;
    SourceOptions options = {.entry = "CSMain",
                             .defines = (const char *[]){"FACTOR"},
                             .define_count = 1,
                             .include_paths = (const char *[]){"tests/shaders/include"},
                             .include_path_count = 1};
    Words spirv = load("tests/shaders/scan.hlsl", &options);
    check_location(&spirv, SpvOpGroupNonUniformIAdd, "scan.hlsli:4");
    char *text = spirv_disassemble(&spirv, &(Error){0});
    assert_contains(text, "ExclusiveScan");
    assert_null(strstr(text, "InclusiveScan"));
    free(text);
    VEC_FREE(&spirv);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_read_as_people_save_it),
        cmocka_unit_test(binaries_have_either_byte_order),
        cmocka_unit_test(assembly_keeps_its_stated_version),
        cmocka_unit_test(bad_files_get_their_cause),
        cmocka_unit_test(lines_survive_includes),
        cmocka_unit_test(hlsl_is_legalized_and_keeps_its_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
