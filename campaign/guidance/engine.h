// libFuzzer, as a source of tapes. It wants a process to itself, with its signal handlers, its
// calls of exit and its one thread: so it runs in a child, wavefuzz-libfuzzer, which asks us what
// each tape reached. The child ends when its socket closes.
#pragma once

#include "backends/channel.h"
#include "generator/generator.h"

#define ENGINE_PROGRAM "wavefuzz-libfuzzer"
// The argument that makes that program an engine, whose standard input is the socket. The next
// argument is the seed, as a flag of libFuzzer's.
#define ENGINE_FLAG "--serve-as-engine"

// What an engine is sent, as a message's blob. Features follow it, and then a tape.
typedef struct {
    enum {
        ORDER_ADOPT,  // a tape from elsewhere, with the features that it is kept for
        ORDER_MUTATE, // the reply's blob is a tape, for `target` and `options`
        ORDER_LEARN,  // the features of that tape
    } kind;
    uint32_t feature_count;
    Target target;
    GeneratorOptions options;
} Order;

// The path of the program. NULL, with advice, where wavefuzz was built without it.
char *engine_find(Error *error);

typedef struct Engine Engine;

// NULL on failure. Once `interrupted` is set, calls fail rather than wait.
Engine *engine_start(const char *program, uint32_t seed, const volatile sig_atomic_t *interrupted,
                     Error *error);
// NULL is fine.
void engine_stop(Engine *engine);

// These two only queue their orders.
void engine_adopt(Engine *engine, const Bytes *tape, const Words *features);
// What the last mutant reached. Without this call it reached nothing, and is not kept.
void engine_learn(Engine *engine, const Words *features);
// False where the engine is gone.
bool engine_mutate(Engine *engine, const Target *target, const GeneratorOptions *options,
                   Bytes *tape);
