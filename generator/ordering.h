// Memory barriers, and messages that they or release and acquire atomics put in order.
#pragma once

#include "generator/state.h"

// Makes it a module of the Vulkan memory model, if it has that trait.
void declare_memory_model(Generator *gen);
// Accesses to shared memory that another invocation of the workgroup reads, or has written.
void gen_shared_store(Generator *gen, Id pointer, Value value);
Value gen_shared_load(Generator *gen, Id pointer, Facts facts);

// A memory barrier that orders nothing which matters, but limits how a compiler may move code.
bool statement_fence(Generator *gen);
// Each invocation stores a word, releases it, and acquires and loads another's.
bool statement_message(Generator *gen);
