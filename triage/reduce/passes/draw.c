// Shrinks a draw: first to the fewest triangles, and at the very end to the fewest quads.
#include "triage/reduce/passes/passes.h"

#include "program/launch.h"

enum {
    // A window that starts at a multiple of this keeps the low bits of each pixel's coordinates,
    // and with them the blocks that a rasterizer makes.
    BLOCK = 8
};

typedef struct {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} Window;

static bool has_draw(Reducer *reducer) {
    return case_stage(&reducer->best) == SHADER_FRAGMENT && reducer->invocations != 0 &&
           !reducer->test->module_only && !reducer_stopped(reducer);
}

static Candidate open_draw(Reducer *reducer) {
    Candidate candidate = candidate_open(reducer);
    candidate.test.subgroup.size = reducer_subgroup_size(reducer);
    layout_free(&candidate.test.layout);
    return candidate;
}

// Keeps the triangles from `first` on and before `end`, or else all the others.
static bool try_triangles(Reducer *reducer, uint32_t first, uint32_t end, bool keep) {
    Candidate candidate = open_draw(reducer);
    Draw *draw = &candidate.test.draw;
    for (uint32_t i = draw_triangles(draw); i-- > 0;) {
        if ((i >= first && i < end) != keep) {
            draw_remove_triangle(draw, i);
        }
    }
    if (draw_triangles(draw) == 0) {
        candidate_drop(&candidate);
        return false;
    }
    return candidate_try(&candidate);
}

// The triangle with the wrong word alone, or else all that it shares subgroups with.
static bool keep_writers_triangles(Reducer *reducer) {
    Note writer;
    Quads quads;
    if (!reducer_find_writer(reducer, &writer) ||
        !draw_rasterize(&reducer->best.draw, &quads, &(Error){0})) {
        return false;
    }
    uint32_t own = quads.items[writer.invocation / QUAD_SIZE].triangle;
    uint32_t first = own;
    uint32_t last = own;
    const Layout *layout = &reducer->best.layout;
    for (uint32_t i = 0; i < layout->invocations; i += QUAD_SIZE) {
        if (layout_place(layout, 0, i).subgroup == writer.subgroup) {
            first = MIN(first, quads.items[i / QUAD_SIZE].triangle);
            last = MAX(last, quads.items[i / QUAD_SIZE].triangle);
        }
    }
    VEC_FREE(&quads);
    return try_triangles(reducer, own, own + 1, true) ||
           try_triangles(reducer, first, last + 1, true);
}

static bool drop_triangles(Reducer *reducer) {
    bool changed = false;
    const Draw *draw = &reducer->best.draw;
    for (uint32_t size = draw_triangles(draw) / 2; size > 0; size /= 2) {
        for (uint32_t first = 0; first < draw_triangles(draw) && !reducer_stopped(reducer);) {
            bool dropped = try_triangles(reducer, first, first + size, false);
            first += dropped ? 0 : size;
            changed |= dropped;
        }
    }
    return changed;
}

static void crop_elements(Buffer *buffer, const Draw *draw, Window window) {
    size_t size = buffer->data.count / ((size_t)draw->width * draw->height);
    for (size_t row = 0; row < window.height; row++) {
        size_t first = window.x + (window.y + row) * draw->width;
        memmove(buffer->data.items + row * window.width * size, buffer->data.items + first * size,
                window.width * size);
    }
    buffer->data.count = (size_t)window.width * window.height * size;
}

// With `by_pixel`, each buffer that looks like one with an element a pixel is cropped too.
static bool try_window_with(Reducer *reducer, Window window, bool by_pixel) {
    Candidate candidate = open_draw(reducer);
    Draw *draw = &candidate.test.draw;
    size_t pixels = (size_t)draw->width * draw->height;
    FOR_EACH (buffer, &candidate.test.buffers) {
        if (buffer->kind == BUFFER_COLOR) {
            crop_elements(buffer, draw, window);
            buffer->shape.size[0] = window.width;
            buffer->shape.size[1] = window.height;
        } else if (by_pixel && buffer->kind == BUFFER_STORAGE && buffer->data.count != 0 &&
                   buffer_words(buffer) % pixels == 0) {
            crop_elements(buffer, draw, window);
        }
    }
    draw_crop(draw, window.x, window.y, window.width, window.height);
    launch_set_width(candidate.module, window.width);
    Quads quads;
    if (!draw_rasterize(draw, &quads, &(Error){0})) {
        candidate_drop(&candidate);
        return false;
    }
    VEC_FREE(&quads);
    return candidate_try(&candidate);
}

static bool try_window(Reducer *reducer, Window window) {
    const Draw *draw = &reducer->best.draw;
    window.width = MIN(window.width, draw->width - window.x);
    window.height = MIN(window.height, draw->height - window.y);
    if (window.width * window.height == draw->width * draw->height || reducer_stopped(reducer)) {
        return false;
    }
    bool by_pixel = false;
    FOR_EACH_MODULE_INST (inst, reducer->module) {
        by_pixel |= launch_gives_element(reducer->module, inst);
    }
    // The layout record is indexed by pixel too, but must not be cropped like an input.
    by_pixel &= case_layout_buffer(&reducer->best) < 0;
    return (by_pixel && try_window_with(reducer, window, true)) ||
           try_window_with(reducer, window, false);
}

static bool crop_to_quads(Reducer *reducer) {
    Quads quads;
    draw_rasterize(&reducer->best.draw, &quads, &(Error){0});
    Window window = {UINT32_MAX, UINT32_MAX, 0, 0};
    FOR_EACH (quad, &quads) {
        window.x = MIN(window.x, quad->x / BLOCK * BLOCK);
        window.y = MIN(window.y, quad->y / BLOCK * BLOCK);
    }
    FOR_EACH (quad, &quads) {
        window.width = MAX(window.width, (quad->x - window.x) / 4 * 4 + 4);
        window.height = MAX(window.height, (quad->y - window.y) / 4 * 4 + 4);
    }
    VEC_FREE(&quads);
    return try_window(reducer, window);
}

bool pass_triangles(Reducer *reducer) {
    if (!has_draw(reducer)) {
        return false;
    }
    bool changed = draw_triangles(&reducer->best.draw) > 1 && keep_writers_triangles(reducer);
    changed |= drop_triangles(reducer);
    return crop_to_quads(reducer) || changed;
}

// Covers the whole target. Else helpers could supply the inactive lanes that a bug needs, and the
// branch that should supply them would be reduced away.
bool pass_coverage(Reducer *reducer) {
    if (!has_draw(reducer)) {
        return false;
    }
    Candidate candidate = open_draw(reducer);
    draw_cover(&candidate.test.draw);
    return candidate_try(&candidate);
}

// Windows of one quad, two, four and so on: about the wrong word, or at the origin.
bool pass_fewest_quads(Reducer *reducer) {
    if (!has_draw(reducer)) {
        return false;
    }
    Note writer = {0};
    reducer_find_writer(reducer, &writer);
    const Draw *draw = &reducer->best.draw;
    for (uint32_t area = QUAD_SIZE; area < draw->width * draw->height; area *= 2) {
        for (uint32_t width = area / 2; width >= 2; width /= 2) {
            uint32_t height = area / width;
            Window window = {writer.x / width * width, writer.y / height * height, width, height};
            if (width < 2 * draw->width && height < 2 * draw->height &&
                (try_window(reducer, window) ||
                 try_window(reducer, (Window){0, 0, width, height}))) {
                return true;
            }
        }
    }
    return false;
}
