#include "campaign/recipe.h"

#include <inttypes.h>

Case recipe_generate(const Recipe *recipe) {
    return recipe->tape.count > 0
               ? generate_from_tape(&recipe->tape, &recipe->target, &recipe->options)
               : generate(recipe->seed, recipe->program, &recipe->target, &recipe->options);
}

char *recipe_describe(const Recipe *recipe) {
    return recipe->tape.count > 0
               ? text_format("guided tape %016" PRIx64, tape_id(&recipe->tape))
               : text_format("seed %" PRIu64 ", program %" PRIu64, recipe->seed, recipe->program);
}
