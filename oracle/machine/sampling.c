// Vulkan's chapter "Sampling". A device keeps only some bits of each coordinate's fraction, so a
// coordinate is a span. Between two texel centres a filter is linear along each axis, and so its
// extremes lie at the ends of the spans, or at a centre between them.
#include "oracle/machine/sampling.h"

#include <float.h>
#include <math.h>

// The least subTexelPrecisionBits and mipmapPrecisionBits that Vulkan allows are 4.
static const double FRACTION_STEP = 0x1p-4;
static const double FARTHEST = 0x1p20; // texels; beyond, a float coordinate has no such fraction

enum {
    SPAN_POINTS = 3,
    FILTER_ROUNDINGS = 4, // one for each axis, and one between levels
};

static uint64_t texel_field(const Buffer *image, uint32_t level, const int64_t place[3],
                            uint32_t component) {
    const uint8_t *bits = texel_format(image->format)->bits;
    uint64_t index = 0;
    for (uint32_t i = 3; i-- > 0;) {
        index = index * image_size(&image->shape, i, level) + (uint64_t)place[i];
    }
    uint32_t bytes = texel_bytes(image->format);
    __uint128_t texel = 0;
    memcpy(&texel, image->data.items + (image_level_start(&image->shape, level) + index) * bytes,
           bytes);
    for (uint32_t i = 0; i < component; i++) {
        texel >>= bits[i];
    }
    return (uint64_t)texel & bits_mask(bits[component]);
}

uint64_t texel_integer(const Buffer *image, uint32_t level, const int64_t place[3],
                       uint32_t component) {
    const TexelFormat *format = texel_format(image->format);
    uint32_t bits = format->bits[component];
    if (bits == 0) {
        return component == 3;
    }
    uint64_t field = texel_field(image, level, place, component);
    bool is_signed = format->numeric == NUMERIC_SINT || format->numeric == NUMERIC_SNORM;
    return is_signed ? (uint64_t)bits_signed(field, bits) : field;
}

double texel_value(const Buffer *image, uint32_t level, const int64_t place[3],
                   uint32_t component) {
    const TexelFormat *format = texel_format(image->format);
    uint32_t bits = format->bits[component];
    uint64_t field = texel_integer(image, level, place, component);
    switch (bits ? format->numeric : NUMERIC_UINT) {
    case NUMERIC_UNORM:
        return (double)field / (double)bits_mask(bits);
    case NUMERIC_SNORM:
        return fmax((double)(int64_t)field / (double)bits_mask(bits - 1), -1);
    case NUMERIC_SFLOAT:
        return float_from_bits(field, bits);
    case NUMERIC_UFLOAT:
        return float_from_bits(field << (15 - bits), 16);
    default:
        return (double)(int64_t)field;
    }
}

// One step of the format, near that value.
static double texel_step(SpvImageFormat format, uint32_t component, double value) {
    const TexelFormat *info = texel_format(format);
    uint32_t bits = info->bits[component];
    if (bits == 0 || texel_scalar(format) != SCALAR_F32) {
        return 0;
    }
    if (numeric_is_normalized(info->numeric)) {
        return 1 / (double)bits_mask(bits - (info->numeric == NUMERIC_SNORM));
    }
    int fraction_bits = info->numeric == NUMERIC_UFLOAT ? (int)bits - 5 : 10;
    return bits == 32 ? fabs(value) * FLT_EPSILON + FLT_MIN
                      : ldexp(fabs(value), -fraction_bits) + 0x1p-14;
}

// Vulkan's "Conversion From Normalized Fixed-Point to Floating-Point" names no precision, but for
// 0, 1 and -1. We ask that the float be nearer to its own step than to another.
double texel_error(SpvImageFormat format, uint32_t component, double value) {
    bool inexact =
        numeric_is_normalized(texel_format(format)->numeric) && value != 0 && fabs(value) != 1;
    return inexact ? texel_step(format, component, value) / 2 : 0;
}

static void span_include(Span *span, double low, double high) {
    span->low = isnan(low) ? -INFINITY : fmin(span->low, low);
    span->high = isnan(high) ? INFINITY : fmax(span->high, high);
}

// As a device may round it. Where it has no more bits than every device keeps, it stays.
static Span quantized(Span span) {
    bool kept = span.low == span.high && fmod(span.value, FRACTION_STEP) == 0;
    double slack = kept ? 0 : FRACTION_STEP + fabs(span.value) * FLT_EPSILON;
    return (Span){span.value, span.low - slack, span.high + slack};
}

// Its ends, and the whole number between them if there is one.
static double span_point(Span span, uint32_t index) {
    return index == 0 ? span.low : index == 1 ? span.high : fmax(floor(span.high), span.low);
}

// A lookup on one face or in the whole image, with coordinates from 0 to 1 and then a layer.
typedef struct {
    const ImageLookup *lookup;
    uint32_t axes;
    Span at[3];
    bool unbounded;
    uint32_t component;
} Footprint;

static Span layer_span(Span layer, uint32_t count) {
    double last = count - 1;
    return (Span){fmin(fmax(nearbyint(layer.value), 0), last),
                  fmin(fmax(ceil(layer.low - 0.5), 0), last),
                  fmin(fmax(floor(layer.high + 0.5), 0), last)};
}

// Cube Map Face Selection. A direction near an edge may go to either face.
static void choose_face(Footprint *footprint) {
    static const struct {
        uint32_t axis;
        double signs[2]; // on the positive face, and on the negative one
    } SIDES[3][2] = {
        {{2, {-1, 1}}, {1, {-1, -1}}}, {{0, {1, 1}}, {2, {1, -1}}}, {{0, {1, -1}}, {1, {-1, -1}}}};
    const Span *direction = footprint->lookup->coordinates;
    uint32_t major = 0;
    double error = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        major = fabs(direction[axis].value) >= fabs(direction[major].value) ? axis : major;
        error = fmax(error, direction[axis].high - direction[axis].value);
    }
    double length = fabs(direction[major].value);
    bool negative = direction[major].value < 0;
    for (uint32_t i = 0; i < 2; i++) {
        double side = direction[SIDES[major][i].axis].value * SIDES[major][i].signs[negative];
        Span *at = &footprint->at[i];
        *at = length > 2 * error
                  ? span_around(side / length / 2 + 0.5, 2 * error / length + 0x1p-20)
                  : span_around(0.5, 1);
        footprint->unbounded |= at->low <= 0 || at->high >= 1;
    }
    Span cube = layer_span(direction[3], footprint->lookup->image->shape.size[2] / CUBE_FACES);
    footprint->unbounded |= cube.low != cube.high;
    footprint->at[2] = span_around(cube.value * CUBE_FACES + major * 2 + negative, 0);
}

static Footprint footprint_of(const ImageLookup *lookup, uint32_t component) {
    const ImageShape *shape = &lookup->image->shape;
    Footprint footprint = {lookup, image_axes(shape->dim), .component = component};
    for (uint32_t i = 0; i < 3; i++) {
        footprint.at[i] = i < footprint.axes ? lookup->coordinates[i]
                                             : layer_span(lookup->coordinates[i], shape->size[i]);
    }
    if (shape->dim == SpvDimCube) {
        choose_face(&footprint);
    }
    return footprint;
}

// Wrapping Operation. False for a texel of the border.
static bool wrap(Wrap mode, int64_t size, int64_t *place) {
    if (mode == WRAP_REPEAT || mode == WRAP_MIRROR) {
        int64_t period = mode == WRAP_MIRROR ? 2 * size : size;
        *place = (*place % period + period) % period;
        *place = *place < size ? *place : period - 1 - *place;
    }
    bool inside = *place >= 0 && *place < size;
    *place = MAX(MIN(*place, size - 1), 0);
    return inside || mode != WRAP_BORDER;
}

// A filter that reaches over a cube's edge reads the next face, which is left unbounded.
static double wrapped_texel(Footprint *footprint, uint32_t level, const double at[3]) {
    const Buffer *image = footprint->lookup->image;
    bool cube = image->shape.dim == SpvDimCube;
    int64_t place[3] = {(int64_t)at[0], (int64_t)at[1], (int64_t)at[2]};
    bool inside = true;
    for (uint32_t axis = 0; axis < footprint->axes; axis++) {
        inside &= wrap(cube ? WRAP_BORDER : footprint->lookup->sampler.wrap,
                       image_size(&image->shape, axis, level), &place[axis]);
    }
    footprint->unbounded |= cube && !inside;
    bool missing = texel_format(image->format)->bits[footprint->component] == 0;
    return inside || cube || missing ? texel_value(image, level, place, footprint->component) : 0;
}

// `at` is in texels. A linear filter takes whole numbers for their centres. `largest` gets the
// size of the largest texel that was read.
static double filter(Footprint *footprint, uint32_t level, const double at[3], bool linear,
                     double *largest) {
    double total = 0;
    for (uint32_t corner = 0; corner < (linear ? 1U << footprint->axes : 1); corner++) {
        double weight = 1;
        double texel[3];
        for (uint32_t i = 0; i < 3; i++) {
            double fraction = linear && i < footprint->axes ? at[i] - floor(at[i]) : 0;
            texel[i] = floor(at[i]) + (corner >> i & 1);
            weight *= corner >> i & 1 ? fraction : 1 - fraction;
        }
        double value = wrapped_texel(footprint, level, texel);
        *largest = fmax(*largest, fabs(value));
        total = corner == 0 ? weight * value : total + weight * value;
    }
    return total;
}

// `shift` is added to each coordinate, in texels.
static Span filter_level(Footprint *footprint, uint32_t level, bool linear, const double shift[3]) {
    const ImageLookup *lookup = footprint->lookup;
    Span at[3];
    uint32_t points = 1;
    for (uint32_t i = 0; i < 3; i++) {
        at[i] = footprint->at[i];
        if (i < footprint->axes) {
            double size = image_size(&lookup->image->shape, i, level);
            double moved = shift[i] + (double)lookup->offsets[i];
            at[i] = quantized((Span){at[i].value * size + moved, at[i].low * size + moved,
                                     at[i].high * size + moved});
        }
        if (!(fabs(at[i].value) < FARTHEST)) {
            footprint->unbounded = true;
            at[i] = (Span){0};
        } else if (!(at[i].high - at[i].low <= 1)) {
            footprint->unbounded = true;
            at[i] = span_around(at[i].value, 0);
        }
        points *= SPAN_POINTS;
    }
    double largest = 0;
    double own[] = {at[0].value, at[1].value, at[2].value};
    Span result = span_around(filter(footprint, level, own, linear, &largest), 0);
    for (uint32_t point = 0; point < points; point++) {
        double other[3];
        bool repeated = false;
        for (uint32_t i = 0, rest = point; i < 3; i++, rest /= SPAN_POINTS) {
            other[i] = span_point(at[i], rest % SPAN_POINTS);
            repeated |= rest % SPAN_POINTS > 0 && other[i] == at[i].low;
        }
        double value = repeated ? result.value : filter(footprint, level, other, linear, &largest);
        span_include(&result, value, value);
    }
    SpvImageFormat format = lookup->image->format;
    uint32_t component = footprint->component;
    double error = linear || lookup->sampler.linear_levels
                       ? FILTER_ROUNDINGS * texel_step(format, component, largest)
                       : fmax(texel_error(format, component, result.low),
                              texel_error(format, component, result.high));
    span_include(&result, result.low - error, result.high + error);
    return result;
}

static Span sample_at(Footprint *footprint, double lod) {
    Sampler sampler = footprint->lookup->sampler;
    double centre = sampler.linear ? -0.5 : 0;
    const double shift[] = {centre, centre, centre};
    lod = fmin(fmax(lod, 0), footprint->lookup->image->shape.levels - 1);
    double level = sampler.linear_levels ? floor(lod) : ceil(lod - 0.5);
    Span near = filter_level(footprint, (uint32_t)level, sampler.linear, shift);
    double weight = sampler.linear_levels ? lod - level : 0;
    if (weight == 0) {
        return near;
    }
    Span far = filter_level(footprint, (uint32_t)level + 1, sampler.linear, shift);
    return (Span){near.value * (1 - weight) + far.value * weight,
                  near.low * (1 - weight) + far.low * weight,
                  near.high * (1 - weight) + far.high * weight};
}

static Span finish(const Footprint *footprint, Span result) {
    return footprint->unbounded ? (Span){result.value, -INFINITY, INFINITY} : result;
}

Span sample_image(const ImageLookup *lookup, uint32_t component) {
    Footprint footprint = footprint_of(lookup, component);
    Span result = sample_at(&footprint, lookup->lod.value);
    Span lod = quantized(lookup->lod);
    if (!lookup->sampler.linear_levels) { // halfway between two levels, either may be taken
        lod.high += FRACTION_STEP;
    }
    for (uint32_t i = 0; lookup->image->shape.levels > 1 && i < SPAN_POINTS; i++) {
        Span other = sample_at(&footprint, span_point(lod, i));
        span_include(&result, other.low, other.high);
        footprint.unbounded |= !(lod.high - lod.low <= 1);
    }
    return finish(&footprint, result);
}

Span gather_image(const ImageLookup *lookup, uint32_t component, uint32_t corner) {
    static const double SHIFTS[4][3] = {{-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}};
    ImageLookup unfiltered = *lookup;
    unfiltered.sampler = (Sampler){.wrap = lookup->sampler.wrap};
    Footprint footprint = footprint_of(&unfiltered, component);
    Span result = filter_level(&footprint, 0, false, SHIFTS[corner]);
    return finish(&footprint, result);
}
