#include "cli/case_images.h"

#include "cli/case_buffers.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <strings.h>

// What the flags say of one buffer. A field that they leave out is 0.
typedef struct {
    Buffer *buffer;
    uint32_t size[3];
    uint32_t sizes; // how many were given
    uint32_t levels;
    SpvImageFormat format;
} Wishes;

typedef bool ItemParser(char *item, Wishes *wishes, Error *error);

static bool parse_count(const char *text, uint32_t *count, Error *error) {
    uint64_t number = 0;
    bool ok = cli_parse_number(text, 1, MAX_IMAGE_SIZE, &number, error);
    *count = (uint32_t)number;
    return ok;
}

static bool refuse_format(const char *item, Error *error) {
    const char *names[TEXEL_FORMAT_END - 1];
    for (uint32_t i = 0; i < COUNT_OF(names); i++) {
        names[i] = texel_format((SpvImageFormat)(i + 1))->name;
    }
    const char *nearest = cli_nearest(item, names, COUNT_OF(names));
    return FAIL(
        error, ERROR_INPUT,
        "'%.40s' is not a size such as 64x64, levels=N, or one of GLSL's formats such as %s", item,
        nearest ? nearest : "rgba8");
}

static bool parse_image_item(char *item, Wishes *wishes, Error *error) {
    static const char LEVELS[] = "levels=";
    if (text_starts_with(item, LEVELS)) {
        return parse_count(item + strlen(LEVELS), &wishes->levels, error);
    }
    if (!isdigit((unsigned char)item[0])) {
        return texel_format_from_name(item, &wishes->format) || refuse_format(item, error);
    }
    for (wishes->sizes = 0; item; wishes->sizes++) {
        if (wishes->sizes == COUNT_OF(wishes->size)) {
            return FAIL(error, ERROR_INPUT, "an image has at most three sizes");
        }
        if (!parse_count(strsep(&item, "xX"), &wishes->size[wishes->sizes], error)) {
            return false;
        }
    }
    return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is an ItemParser.
static bool parse_sampler_item(char *item, Wishes *wishes, Error *error) {
    Sampler *sampler = &wishes->buffer->sampler;
    bool levels = text_starts_with(item, "mip-");
    const char *filter = levels ? item + strlen("mip-") : item;
    bool linear = strcasecmp(filter, "linear") == 0;
    if (linear || strcasecmp(filter, "nearest") == 0) {
        *(levels ? &sampler->linear_levels : &sampler->linear) = linear;
        return true;
    }
    return wrap_from_name(item, &sampler->wrap) ||
           FAIL(error, ERROR_INPUT,
                "'%.40s' is not nearest, linear, mip-nearest, mip-linear, repeat, mirror, clamp or "
                "border",
                item);
}

// A name without an element stands for all of its array.
static bool apply_flags(const Resources *resources, const Texts *texts, const char *flag,
                        ItemParser *parse, Wishes *wishes, Error *error) {
    const Buffer *buffer = wishes->buffer;
    FOR_EACH (text, texts) {
        size_t length = strcspn(*text, "=");
        Buffer name;
        if (!case_buffers_parse_name(resources, *text, length, &name, error) ||
            name.set != buffer->set || name.binding != buffer->binding ||
            (memchr(*text, ':', length) && name.element != buffer->element)) {
            continue;
        }
        char *items = text_copy(*text + length + 1);
        bool ok = true;
        for (char *rest = items; ok && rest;) {
            ok = parse(strsep(&rest, ","), wishes, error);
        }
        free(items);
        if (!ok) {
            error_prefix(error, "%s %.80s", flag, *text);
            return false;
        }
    }
    return true;
}

static bool declare_one(const Resources *resources, const char *text, bool sampler, Case *test,
                        Error *error) {
    Buffer name;
    if (!strchr(text, '=')) {
        return FAIL(error, ERROR_INPUT, "it takes %s",
                    sampler ? "SAMPLER=SETTINGS, as in 1=nearest,repeat"
                            : "IMAGE=SIZE,FORMAT, as in 0=64x64,rgba8");
    }
    if (!case_buffers_parse_name(resources, text, strcspn(text, "="), &name, error)) {
        return false;
    }
    const Resource *resource = resources_find(resources, name.set, name.binding);
    name.kind = resource ? resource->kind : BUFFER_STORAGE;
    if (sampler ? !buffer_has_sampler(&name)
                : !buffer_is_image(&name) && !buffer_has_texels(&name)) {
        return FAIL(error, ERROR_INPUT, "the shader has no %s there",
                    sampler ? "sampler" : "image");
    }
    return case_buffers_add(resources, &name, test, error) >= 0;
}

bool case_images_declare(const CaseFlags *flags, Case *test, Error *error) {
    const Texts *lists[] = {&flags->images, &flags->samplers};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        FOR_EACH (text, lists[i]) {
            if (!declare_one(&flags->resources, *text, i == 1, test, error)) {
                error_prefix(error, "--%s %.80s", i == 1 ? "sampler" : "image", *text);
                return false;
            }
        }
    }
    return true;
}

// Integers cannot be filtered, and a sampler of its own could be used on any image.
static Sampler default_sampler(const Resources *resources, const Resource *own) {
    Sampler sampler = {.linear = true, .wrap = WRAP_CLAMP};
    FOR_EACH (resource, &resources->buffers) {
        if (own->kind == BUFFER_SAMPLER ? resource->kind == BUFFER_SAMPLED_IMAGE
                                        : resource == own) {
            sampler.linear &= scalar_is_float(resource->image.scalar);
        }
    }
    return sampler;
}

static bool choose_format(const ImageType *type, const Wishes *wishes, Error *error) {
    SpvImageFormat *format = &wishes->buffer->format;
    bool wide = scalar_bits(type->scalar) == 64;
    ValueType widest = {scalar_is_float(type->scalar) ? SCALAR_F32 : type->scalar, wide ? 1 : 4};
    *format = wishes->format ? wishes->format
              : type->format ? type->format
              : *format      ? *format
                             : texel_format_of(widest);
    if (type->format && *format != type->format) {
        return FAIL(error, ERROR_INPUT, "the shader says that its format is %s",
                    texel_format(type->format)->name);
    }
    return !wishes->format || type->format || texel_scalar(*format) == widest.scalar ||
           FAIL(error, ERROR_INPUT, "the shader reads it as %s, and %s gives %s",
                scalar_name(type->scalar), texel_format(*format)->name,
                scalar_name(texel_scalar(*format)));
}

// From the contents alone: as the dispatch, or in a row, or a square.
static bool infer_size(Buffer *image, Error *error) {
    ImageShape *shape = &image->shape;
    uint64_t texels = image->data.count / texel_bytes(image->format);
    if (texels == image_level_start(shape, 1)) {
        return true;
    }
    uint32_t axes = image_axes(shape->dim);
    uint64_t faces = shape->dim == SpvDimCube ? CUBE_FACES : 1;
    uint64_t on_a_face = texels / faces;
    double side = round(pow((double)on_a_face, 1.0 / axes));
    for (uint32_t i = 0; i < COUNT_OF(shape->size); i++) {
        shape->size[i] = i < axes ? (uint32_t)side : i == 2 ? (uint32_t)faces : 1;
    }
    return (side > 0 && texels == image_level_start(shape, 1)) ||
           FAIL(error, ERROR_INPUT,
                "its contents make %" PRIu64
                " texels of %s: give its size, or another format, with "
                "--image",
                texels, texel_format(image->format)->name);
}

static void guess_size(ImageShape *shape, const uint64_t invocations[3], bool padded) {
    uint32_t axes = image_axes(shape->dim);
    uint64_t least = !padded ? 1 : axes == 3 ? DEFAULT_VOLUME_SIDE : DEFAULT_IMAGE_SIDE;
    for (uint32_t i = 0; i < COUNT_OF(shape->size); i++) {
        uint64_t size = i < image_coordinates(shape->dim, shape->arrayed) ? invocations[i] : 1;
        shape->size[i] = (uint32_t)MIN(MAX(size, i < axes ? least : 1), MAX_IMAGE_SIZE);
    }
    if (shape->dim == SpvDimCube) {
        shape->size[0] = shape->size[1] = MAX(shape->size[0], shape->size[1]);
        shape->size[2] = CUBE_FACES * (shape->arrayed ? (shape->size[2] - 1) / CUBE_FACES + 1 : 1);
    }
}

static bool choose_shape(Resource *resource, const Wishes *wishes, const uint64_t invocations[3],
                         Error *error) {
    Buffer *image = wishes->buffer;
    ImageShape *shape = &image->shape;
    bool stored = shape->levels > 0; // it came with --inputs
    shape->dim = resource->image.dim;
    shape->arrayed = resource->image.arrayed;
    shape->levels = wishes->levels ? wishes->levels : MAX(shape->levels, 1);
    for (uint32_t i = 0; wishes->sizes && i < COUNT_OF(shape->size); i++) {
        uint32_t usual = i == 2 && shape->dim == SpvDimCube ? CUBE_FACES : 1;
        shape->size[i] = i < wishes->sizes ? wishes->size[i] : usual;
    }
    if (!wishes->sizes && !stored) {
        bool given = image->data.count > 0;
        guess_size(shape, invocations, !given);
        resource->guessed |= !given;
        if (given && !infer_size(image, error)) {
            return false;
        }
    }
    if (image->kind == BUFFER_STORAGE_IMAGE && shape->levels > 1) {
        return FAIL(error, ERROR_INPUT, "a storage image has one level");
    }
    return image_shape_check(shape, error);
}

static bool describe_texels(Resource *resource, const Wishes *wishes, const uint64_t invocations[3],
                            uint64_t *size, Error *error) {
    Buffer *buffer = wishes->buffer;
    if (!choose_format(&resource->image, wishes, error)) {
        return false;
    }
    uint64_t bytes = 0;
    if (buffer_has_texels(buffer)) {
        resource->size.stride = texel_bytes(buffer->format);
        if (wishes->sizes > 1 || wishes->levels > 1) {
            return FAIL(error, ERROR_INPUT, "a texel buffer has one size and no levels");
        }
        bytes = ((uint64_t)wishes->size[0] * resource->size.stride + 3) / 4 * 4;
    } else if (choose_shape(resource, wishes, invocations, error)) {
        bytes = buffer_image_bytes(buffer);
    } else {
        return false;
    }
    *size = bytes ? bytes : *size;
    size_t given = buffer->data.count;
    return bytes == 0 || given == 0 || (given + 3) / 4 * 4 == bytes ||
           FAIL(error, ERROR_INPUT,
                "at that size it takes %" PRIu64
                " bytes, %u for each texel of %s, but its contents "
                "have %zu",
                bytes, texel_bytes(buffer->format), texel_format(buffer->format)->name, given);
}

bool case_images_describe(const CaseFlags *flags, const uint64_t invocations[3], Buffer *buffer,
                          uint64_t *size, Error *error) {
    const Resources *resources = &flags->resources;
    Resource *resource = resources_find(resources, buffer->set, buffer->binding);
    Wishes wishes = {.buffer = buffer};
    if (buffer_has_sampler(buffer) && !flags->took_inputs) {
        buffer->sampler = default_sampler(resources, resource);
    }
    if (!apply_flags(resources, &flags->images, "--image", parse_image_item, &wishes, error) ||
        !apply_flags(resources, &flags->samplers, "--sampler", parse_sampler_item, &wishes,
                     error)) {
        return false;
    }
    if (buffer->kind == BUFFER_SAMPLER) {
        return buffer->data.count == 0 ||
               FAIL(error, ERROR_INPUT, "%s is a sampler, and has no contents: see --sampler",
                    resource_name(resource));
    }
    bool has_texels = buffer_is_image(buffer) || buffer_has_texels(buffer);
    if (has_texels && !describe_texels(resource, &wishes, invocations, size, error)) {
        error_prefix(error, "image %s (%s)", buffer_name(buffer).text, resource_name(resource));
        return false;
    }
    return true;
}
