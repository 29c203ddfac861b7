// Reading the texels of a sampled image, which nothing writes during a dispatch.
#pragma once

#include "program/case.h"

// The numbers from `low` to `high`, with this run's own among them.
typedef struct {
    double value;
    double low;
    double high;
} Span;

static inline Span span_around(double value, double error) {
    return (Span){value, value - error, value + error};
}

// What a lookup is given, with how far a device's own coordinates may be off.
typedef struct {
    const Buffer *image;
    Sampler sampler;
    Span coordinates[4];
    int64_t offsets[3];
    Span lod;
} ImageLookup;

// A component of a texel within the image. An integer is itself; missing ones are 0, 0, 0, 1.
double texel_value(const Buffer *image, uint32_t level, const int64_t place[3], uint32_t component);
// The same as bits, of an integer format.
uint64_t texel_integer(const Buffer *image, uint32_t level, const int64_t place[3],
                       uint32_t component);
// How far a normalized component may be off once it is a float.
double texel_error(SpvImageFormat format, uint32_t component, double value);

// All that a device may give for one component. Where that has no useful bound, the span's ends
// are infinite.
Span sample_image(const ImageLookup *lookup, uint32_t component);
// Likewise for one of the four texels of a gather, in SPIR-V's order.
Span gather_image(const ImageLookup *lookup, uint32_t component, uint32_t corner);
