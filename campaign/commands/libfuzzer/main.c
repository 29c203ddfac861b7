#include "campaign/commands/libfuzzer/libfuzzer.h"
#include "campaign/guidance/engine.h"

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], ENGINE_FLAG) == 0) {
        return serve_as_engine(argv[2]);
    }
    return fuzz_alone(argc, argv);
}
