// What instructions say of memory ordering, in the terms of Vulkan's memory model.
#pragma once

#include "base/base.h"

// The smallest scope that holds some invocations; as a scope, how far it reaches. A dispatch lies
// within one queue family of one device.
typedef enum {
    SPREAD_INVOCATION,
    SPREAD_SUBGROUP,
    SPREAD_WORKGROUP,
    SPREAD_DISPATCH,
    SPREAD_COUNT,
} Spread;

// The storage classes that memory semantics tell apart.
typedef enum {
    CLASS_SHARED,
    CLASS_BUFFER,
    CLASS_IMAGE,
    CLASS_COUNT,
} MemoryClass;

enum {
    ALL_CLASSES = (1 << CLASS_COUNT) - 1
};

typedef struct {
    uint8_t classes : CLASS_COUNT; // a bit for each MemoryClass; none if it is relaxed
    bool acquires : 1;
    bool releases : 1;
    bool makes_available : 1;
    bool makes_visible : 1;
} Semantics;

// Of a barrier, atomic, load or store.
typedef struct {
    // A Spread: the memory scope or, for a load or store, that of its own visibility or
    // availability operation.
    uint8_t scope;
    bool is_private; // nothing orders it with other invocations' accesses
    Semantics semantics;
    Semantics unequal; // of a compare-exchange that fails
} MemoryOrder;

// Of a module as a whole.
typedef struct {
    // Else GLSL450, where a fence completes the earlier accesses, so that an invocation that reads
    // its later writes needs no acquire.
    bool is_vulkan;
    bool has_atomics;
    bool has_ordered_atomics;    // that acquire or release
    uint8_t released_classes;    // a bit for each MemoryClass
    uint8_t scopes[CLASS_COUNT]; // a bit for each Spread at which the class is acquired or released
} MemoryModel;
