// Whether it is valid usage to give a case to a Vulkan device, beyond what its Target says. A
// driver may do anything with a case that fails here, so that would be no finding.
#pragma once

#include "backends/executors/vulkan_abilities.h"

typedef struct {
    uint32_t set;
    uint32_t binding;
    uint32_t count; // as the shader declares it, or as the case gives it if that is more
    BufferKind kind;
} Binding;

typedef VEC(Binding) Bindings;

// Also gives the bindings that the pipeline needs, which the caller frees either way.
bool vulkan_admits(const Abilities *abilities, const Case *test, const Module *module,
                   Bindings *bindings, Error *why);
