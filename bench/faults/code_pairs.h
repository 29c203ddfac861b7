// Each instruction of a shader with the first that uses its result, in the order of the code.
#pragma once

#include "backends/emulator/link.h"

// `key` is a hash of the two opcodes, and of the modifiers on the value that passes between them.
typedef void PairVisitor(uint64_t key, uint32_t *maker, size_t word_count);

void code_pairs_visit(uint32_t *code, const struct ShaderCode *shader, PairVisitor *visit);
