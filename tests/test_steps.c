// Stages as chains of typed steps: their artefacts, and the blame between two checks.
#include "backends/executors/executor.h"
#include "store/finding.h"
#include "tests/support/cases.h"
#include "tests/support/faulty.h"
#include "tests/support/support.h"
#include "triage/export/record.h"

#include <sys/stat.h>

static const char SCAN[] = "result[i] = subgroupInclusiveAdd(source[i]);";

static void check_chain(const Chain *chain, Language *made, size_t *count) {
    size_t modules = 0;
    FOR_EACH (step, chain) {
        bool available = false;
        for (size_t i = 0; i < *count; i++) {
            available |= made[i] == step->takes;
        }
        assert_true(available);
        assert_true(step->takes != LANGUAGE_SPIRV || step == chain->items);
        modules += step->gives == LANGUAGE_SPIRV;
        made[(*count)++] = step->gives;
    }
    assert_int_equal(modules, 1);
}

static void every_step_gets_what_it_takes(void **state) {
    (void)state;
    StageSettings all[] = {{.disabled_quirks = 0},
                           {.executables[TRANSLATOR_DXC] = "dxc"},
                           {.executables[TRANSLATOR_GLSLANG] = "glslang"}};
    size_t detours = 0;
    for (size_t i = 0; stage_at(i); i++) {
        for (size_t variant = 0; variant < 2 * COUNT_OF(all); variant++) {
            StageCall call = {.name = stage_at(i)->name,
                              .settings = &all[variant / 2],
                              .wanted = variant % 2 ? LANGUAGE_OPENGL_GLSL : LANGUAGE_SPIRV};
            Language made[32] = {LANGUAGE_SPIRV};
            size_t count = 1;
            Chain chain = stage_chain(&call);
            check_chain(&chain, made, &count);
            Detours all_detours = stage_detours(&call);
            FOR_EACH (detour, &all_detours) {
                assert_int_not_equal(detour->chain.items[0].takes, LANGUAGE_SPIRV);
                check_chain(&detour->chain, made, &count);
                detours++;
            }
        }
    }
    assert_true(detours > 0);
    for (size_t i = 0; executor_at(i); i++) {
        assert_non_null(stage_giving(executor_at(i)->takes));
    }
}

static void routes_know_their_translators(void **state) {
    (void)state;
    RouteSettings settings = {.stages.executables[TRANSLATOR_DXC] = "dxc"};
    Route route;
    Error error;
    REQUIRE_OK(route_parse("lower+hlsl+sim", &settings, &route, &error), error);
    for (Translator translator = 0; translator < TRANSLATOR_COUNT; translator++) {
        assert_int_equal(route_uses_translator(&route, translator),
                         translator == TRANSLATOR_SPIRV_CROSS || translator == TRANSLATOR_DXC);
    }
    route_free(&route);
}

static const char *list_artefacts(const Artefacts *artefacts) {
    TextStream text;
    text_open(&text);
    FOR_EACH (artefact, artefacts) {
        fprintf(text.file, "%s %s %s; ", artefact->name, language_name(artefact->language),
                artefact->maker.name);
    }
    return keep_text(text_close(&text));
}

static void repro_keeps_what_every_stage_made(void **state) {
    (void)state;
    Backend *backend = open_route("scalarize+glsl+faulty:wrong", NULL, NULL);
    Case test = case_from_body(SCAN);
    Judgement judgement = judge_case(backend, &test, NULL);
    assert_verdict(&judgement, VERDICT_WRONG_RESULT);
    assert_int_equal(judgement.blame.others.count, 0);
    Repro repro = repro_from_judgement(&judgement, backend_route(backend));
    Bytes blob;
    json_t *json = repro_pack(&repro, &blob);
    Repro stored;
    Error error;
    REQUIRE_OK(repro_unpack(json, &blob, &stored, &error), error);
    const char *list = list_artefacts(&stored.earlier);
    assert_contains(list, "stage1-output.spv spirv scalarize; ");
    assert_contains(list, "stage2-output.comp glsl spirv-cross; stage2-output.spv spirv glslang; ");
    Words received = artefact_words(artefacts_latest(&stored.earlier, LANGUAGE_SPIRV));
    REQUIRE(received.count == stored.input.spirv.count);
    assert_memory_equal(received.items, stored.input.spirv.items, received.count * 4);
    assert_contains(json_string_value(json_object_get(json, "input_source")), "InclusiveAdd");
    repro_free(&stored);

    // An export writes a file by each name.
    json_t *first = json_array_get(json_object_get(json, "earlier"), 0);
    json_object_set_new(first, "name", json_string("a/b"));
    assert_false(repro_unpack(json, &blob, &stored, &error));
    assert_contains(error.message, "damaged");
    json_decref(json);
    VEC_FREE(&blob);
    repro_free(&repro);
    judgement_free(&judgement);
    case_free(&test);
    backend_close(backend);
}

static void assert_file_holds(const char *folder, const Artefact *artefact) {
    Bytes file;
    Error error;
    bool is_input = artefact->language == LANGUAGE_HLSL; // of the blamed compiler
    const char *path =
        keep_text(text_format("%s/%s", folder, is_input ? "repro.hlsl" : artefact->name));
    REQUIRE_OK(file_read(path, 1 << 20, &file, &error), error);
    REQUIRE(file.count == artefact->data.count);
    assert_memory_equal(file.items, artefact->data.items, file.count);
    VEC_FREE(&file);
}

// Format 1 has only a few fields for artefacts. They must still be read, and still be written.
static void first_release_fields_still_hold_the_artefacts(void **state) {
    (void)state;
    static const char FOLDER[] = "corpus/bugs/glslang-hlsl-inclusive-prefix";
    Finding finding;
    Error error;
    REQUIRE_OK(record_read(FOLDER, &finding, &error), error);
    Bytes blob;
    json_t *json = repro_pack(&finding.original, &blob);
    json_t *translation = json_object_get(json_object_get(json, "translation"), "description");
    assert_int_equal(json_object_del(translation, "artefacts"), 0);
    assert_int_equal(json_object_del(translation, "blamed"), 0);
    Repro again;
    REQUIRE_OK(repro_unpack(json, &blob, &again, &error), error);
    const Translation *both[] = {&finding.original.translation, &again.translation};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        assert_contains(list_artefacts(&both[i]->artefacts),
                        "output.hlsl hlsl spirv-cross; output.spv spirv glslang; ");
        assert_string_equal(both[i]->component.name, "glslang");
        FOR_EACH (artefact, &both[i]->artefacts) {
            assert_file_holds(FOLDER, artefact);
        }
    }
    repro_free(&again);
    json_decref(json);
    VEC_FREE(&blob);
    finding_free(&finding);
}

typedef struct {
    const char *route;
    Translator translator;
    const char *script; // stands in for it; "$in" and "$out" are its files
    Verdict verdict;
    const char *blamed;
    const char *other; // or NULL
    const char *part;  // likewise
} Sabotage;

static void check_blame(const Sabotage *row) {
    char *script = text_format("#!/bin/sh\n"
                               "[ $# = 1 ] && echo 9.9 && exit\n"
                               "for word; do case $word in\n"
                               "    /*) [ -f \"$word\" ] && in=$word; out=$word;;\n"
                               "esac; done\n%s\n",
                               row->script);
    const char *path = scratch_file("translator", script);
    free(script);
    chmod(path, 0700);
    RouteSettings settings = {0};
    Error error;
    REQUIRE_OK(stage_settings_set_executable(&settings.stages, row->translator, path, &error),
               error);
    Backend *backend = backend_open_text(row->route, &settings, NULL, &error);
    route_settings_free(&settings);
    REQUIRE_OK(backend, error);
    Case test = case_from_body("result[i] = source[i] + 77u;");
    Judgement judgement = judge_case(backend, &test, &(JudgeOptions){.no_reruns = true});
    assert_verdict(&judgement, row->verdict);
    assert_string_equal(judgement.blame.component.name, row->blamed);
    assert_int_equal(judgement.blame.others.count, row->other != NULL);
    char *caveat = blame_caveat(&judgement.blame);
    assert_string_equal(judgement.blame.component.part, row->part ? row->part : "");
    if (row->other || row->part) {
        assert_contains(caveat, row->other ? row->other : row->part);
    } else {
        assert_null(caveat);
    }
    free(caveat);
    judgement_free(&judgement);
    case_free(&test);
    backend_close(backend);
}

static void need_translators(void) {
    Ran ran = RUN("sh", "-c", "command -v spirv-cross && command -v glslangValidator");
    int status = ran.status;
    ran_free(&ran);
    if (status != 0) {
        SKIP("spirv-cross and glslangValidator are not both on the PATH");
    }
}

static void without_a_detour_all_steps_are_named(void **state) {
    (void)state;
    need_translators();
    static const Sabotage ROWS[] = {
        {"glsl+sim", TRANSLATOR_SPIRV_CROSS, "spirv-cross \"$@\" && sed -i s/77u/78u/ \"$out\"",
         VERDICT_WRONG_RESULT, "spirv-cross", "glslang", NULL},
        {"glsl+sim", TRANSLATOR_SPIRV_CROSS, "spirv-cross \"$@\" && sed -i s/77u/what/ \"$out\"",
         VERDICT_REJECTED, "spirv-cross", "glslang", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        check_blame(&ROWS[i]);
    }
}

// This DXC is glslang, reading the older HLSL that SPIRV-Cross writes for so plain a shader.
#define AS_DXC                                                                                  \
    "sed -i 's/<[a-z0-9]*>(/(/g' \"$in\"; glslangValidator -D -e main -S comp -V --target-env " \
    "vulkan1.1 "                                                                                \
    "\"$in\" -o \"$out\""

static void a_detour_clears_the_writer(void **state) {
    (void)state;
    need_translators();
    static const Sabotage ROWS[] = {
        {"glsl+sim", TRANSLATOR_GLSLANG, "sed -i s/77u/78u/ \"$in\"; glslangValidator \"$@\"",
         VERDICT_WRONG_RESULT, "glslang", NULL, NULL},
        {"hlsl+sim", TRANSLATOR_DXC, "[ \"$1\" = -Od ] || sed -i s/77u/78u/ \"$in\"; " AS_DXC,
         VERDICT_WRONG_RESULT, "dxc", NULL, "SPIR-V optimiser"},
        {"hlsl+sim", TRANSLATOR_DXC, "sed -i s/77u/78u/ \"$in\"; " AS_DXC, VERDICT_WRONG_RESULT,
         "spirv-cross", "dxc 9.9", NULL},
    };
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        check_blame(&ROWS[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_gets_what_it_takes),
        cmocka_unit_test(routes_know_their_translators),
        cmocka_unit_test(repro_keeps_what_every_stage_made),
        cmocka_unit_test(first_release_fields_still_hold_the_artefacts),
        cmocka_unit_test(without_a_detour_all_steps_are_named),
        cmocka_unit_test(a_detour_clears_the_writer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
