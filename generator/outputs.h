// Getting values into the output buffer, where a wrong one shows. Each invocation has a few words.
#pragma once

#include "generator/values.h"

// Adds the output buffer. Its size is known only at outputs_end.
void outputs_begin(Generator *gen);
void outputs_end(Generator *gen);
// Gives the function a running checksum, or not. With one, an arm can be free of stores, which
// lets a compiler flatten it.
void checksum_begin(Generator *gen);

// Stores the value to the output now. It may be open or poison.
void sink(Generator *gen, Value value);
// Sinks what is pending in this scope.
void flush(Generator *gen);
// For lanes that jump past the ends of the scopes whose entries begin at `first`. The entries stay
// pending for the lanes that do not.
void flush_for_jump(Generator *gen, size_t first);
// The same for the whole function, with its checksum.
void flush_for_return(Generator *gen);
