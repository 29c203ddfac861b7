// libFuzzer has no way to be handed an input but through its mutator. So the mutator waits for the
// campaign's order, and a tape to adopt is given out as if it were a mutant.
#include "base/arguments.h"
#include "campaign/commands/libfuzzer/libfuzzer.h"
#include "campaign/guidance/engine.h"

#include <unistd.h>

static const Channel CHANNEL = {.socket = STDIN_FILENO};

// The last one, with what followed it.
static Order order;
static Words features;

static Bytes receive_order(void) {
    Message message;
    if (!channel_receive(&CHANNEL, &message) || message.blob.count < sizeof order) {
        _exit(0); // libFuzzer would take `exit` for a bug
    }
    memcpy(&order, message.blob.items, sizeof order);
    features.count = 0;
    VEC_APPEND(&features, message.blob.items + sizeof order, order.feature_count);
    size_t used = sizeof order + features.count * sizeof *features.items;
    Bytes tape = {0};
    VEC_APPEND(&tape, message.blob.items + used, message.blob.count - used);
    message_free(&message);
    return tape;
}

static void next_tape(Bytes *tape, const Bytes *other, Mutator *mutator) {
    Bytes adopted = receive_order();
    if (order.kind == ORDER_ADOPT) {
        VEC_FREE(tape);
        *tape = adopted;
        return;
    }
    mutator->target = &order.target;
    mutator->options = &order.options;
    tape_vary(tape, other, mutator);
}

static Words run_tape(const Bytes *tape) {
    if (order.kind == ORDER_MUTATE) {
        channel_send(&CHANNEL, &(Message){.blob = *tape});
        receive_order();
    }
    Words reached = features;
    features = (Words){0};
    return reached;
}

int serve_as_engine(const char *seed_flag) {
    static const TapeTarget TARGET = {next_tape, run_tape};
    static const char *const FLAGS[] = {
        // The campaign enforces the timeout, stores the corpus, and catches failures.
        "-timeout=0",
        "-rss_limit_mb=0",
        "-detect_leaks=0",
        "-reduce_inputs=0",
        "-verbosity=0",
        "-exact_artifact_path=/dev/null",
        // That schedule's time for each new feature grows with the corpus, and we have very many.
        "-entropic=0",
        // One mutation already changes much.
        "-mutate_depth=2",
    };
    static Arguments arguments;
    arguments_add(&arguments, ENGINE_PROGRAM);
    arguments_add(&arguments, "%s", seed_flag);
    arguments_add(&arguments, "-max_len=%d", TAPE_MAX_BYTES);
    for (size_t i = 0; i < COUNT_OF(FLAGS); i++) {
        arguments_add(&arguments, "%s", FLAGS[i]);
    }
    return libfuzzer_run((int)arguments.count, arguments.items, &TARGET);
}
