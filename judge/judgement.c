#include "judge/judgement.h"

#include <xxhash.h>

char *blame_caveat(const Blame *blame) {
    if (blame->component.own) {
        return text_format("%s is a part of wavefuzz, so this is no fault of the code under test.",
                           blame->component.name);
    }
    const Component *component = &blame->component;
    if (blame->others.count == 0 && !*component->part) {
        return NULL;
    }
    TextStream caveat;
    text_open(&caveat);
    if (*component->part) {
        fprintf(caveat.file, "The same text gives the right result without the %s of %s.%s",
                component->part, component->name, blame->others.count > 0 ? " " : "");
    }
    if (blame->others.count > 0) {
        char *others = components_text(&blame->others);
        fprintf(caveat.file,
                "The fault may instead lie in %s, as nothing could be checked between it and %s.",
                others, component->name);
        free(others);
    }
    return text_close(&caveat);
}

const Buffers *judgement_buffers(const Judgement *judgement) {
    static const Buffers NONE = {0};
    if (judgement->kind == JUDGED_UNCHECKED) {
        return &judgement->unchecked.actual;
    }
    return judgement->kind == JUDGED_COMPARED ? &judgement->compared.actual : &NONE;
}

Comparison judgement_comparison(const Judgement *judgement) {
    return judgement->kind == JUDGED_COMPARED ? judgement->compared.comparison : (Comparison){0};
}

uint64_t judgement_output_hash(const Judgement *judgement) {
    // Campaigns store these hashes, and the ids of unreduced findings are made from them.
    static const uint64_t SEEDS[VERDICT_COUNT] = {
        [VERDICT_FLAKY] = 3, [VERDICT_WRONG_RESULT] = 4, [VERDICT_REJECTED] = 5,
        [VERDICT_HANG] = 6,  [VERDICT_CRASH] = 7,
    };
    if (!verdict_fails(judgement->verdict)) {
        return 0;
    }
    if (judgement->kind == JUDGED_COMPARED) {
        return judgement->compared.comparison.hash;
    }
    bool has_frames = judgement->kind == JUDGED_STOPPED && judgement->stopped.frames;
    const char *text = has_frames ? judgement->stopped.frames : judgement->message;
    return XXH3_64bits_withSeed(text, strlen(text), SEEDS[judgement->verdict]);
}

void judgement_free(Judgement *judgement) {
    switch (judgement->kind) {
    case JUDGED_UNCHECKED:
        buffers_free(&judgement->unchecked.actual);
        break;
    case JUDGED_COMPARED:
        buffers_free(&judgement->compared.actual);
        break;
    case JUDGED_IMPOSSIBLE_LAYOUT:
        buffers_free(&judgement->impossible_layout.record);
        break;
    case JUDGED_STOPPED:
        free(judgement->stopped.frames);
        free(judgement->stopped.fault);
        break;
    case JUDGED_UNSUPPORTED:
    case JUDGED_REFUSED:
    case JUDGED_COMPILED:
    case JUDGED_UNDEFINED_OUTPUT:
        break;
    }
    free(judgement->message);
    case_free(&judgement->test);
    case_free(&judgement->step.input);
    artefacts_free(&judgement->step.earlier);
    translation_free(&judgement->step.translation);
    free(judgement->step.log);
    FOR_EACH (simulation, &judgement->simulations) {
        simulation_free(*simulation);
        free(*simulation);
    }
    VEC_FREE(&judgement->simulations);
    *judgement = (Judgement){0};
}
