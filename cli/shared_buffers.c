#include "cli/shared_buffers.h"

#include "cli/case_buffers.h"
#include "cli/contents.h"

// Of LEFT=RIGHT.
static bool has_left_side(const char *text, const char *left, size_t length) {
    return strncmp(text, left, length) == 0 && text[length] == '=';
}

static const Buffer *find_left_side(const Dispatch *dispatch, const char *text) {
    char *name = text_format("%.*s", (int)strcspn(text, "="), text);
    const Buffer *buffer = case_buffers_find(dispatch->resources, &dispatch->test, name);
    free(name);
    return buffer;
}

SharedBuffers shared_buffers_new(const Texts *common) {
    SharedBuffers shared = {.several = true};
    FOR_EACH (text, common) {
        VEC_PUSH(&shared.common, (CommonBuffer){.text = *text});
    }
    return shared;
}

static bool is_bound_elsewhere(const DispatchFlags *flags, const char *common) {
    FOR_EACH (bind, &flags->binds) {
        if (has_left_side(*bind, common, strcspn(common, "="))) {
            return true;
        }
    }
    return false;
}

bool shared_buffers_offer(SharedBuffers *shared, DispatchFlags *flags, Arguments *texts,
                          Error *error) {
    Texts buffers = {0};
    FOR_EACH (bind, &flags->binds) {
        const char *equals = strchr(*bind, '=');
        if (!equals || !equals[1]) {
            VEC_FREE(&buffers);
            return FAIL(error, ERROR_INPUT, "--bind %.80s: it takes BUFFER=NAME", *bind);
        }
        FOR_EACH (common, &shared->common) {
            if (has_left_side(common->text, equals + 1, strlen(equals + 1))) {
                arguments_add(texts, "%.*s%s", (int)(equals - *bind), *bind,
                              strchr(common->text, '='));
                VEC_PUSH(&buffers, texts->items[texts->count - 1]);
                common->used = true;
            }
        }
    }
    FOR_EACH (common, &shared->common) {
        if (!is_bound_elsewhere(flags, common->text)) {
            VEC_PUSH(&flags->shader.optional_buffers, common->text);
        }
    }
    shared->offered = buffers.count;
    VEC_APPEND(&buffers, flags->shader.buffers.items, flags->shader.buffers.count);
    VEC_FREE(&flags->shader.buffers);
    flags->shader.buffers = buffers;
    return true;
}

// A pointer's buffer has whichever binding was free, which differs from shader to shader.
static char *shared_name(const SharedBuffers *shared, const Dispatch *dispatch,
                         const DispatchFlags *flags, const Buffer *buffer) {
    FOR_EACH (bind, &flags->binds) {
        if (find_left_side(dispatch, *bind) == buffer) {
            return text_copy(strchr(*bind, '=') + 1);
        }
    }
    const Resource *resource = resources_find(dispatch->resources, buffer->set, buffer->binding);
    bool by_pointer = resource && resource->kind == BUFFER_ADDRESSED && resource->name;
    return text_copy(by_pointer && shared->several ? resource->name : buffer_name(buffer).text);
}

// Takes over the name.
static Sharing share(SharedBuffers *shared, char *name) {
    for (uint32_t i = 0; i < shared->names.count; i++) {
        if (strcmp(shared->names.items[i], name) == 0) {
            free(name);
            return (Sharing){i, false};
        }
    }
    VEC_PUSH(&shared->names, name);
    return (Sharing){(uint32_t)shared->names.count - 1, true};
}

bool shared_buffers_add(SharedBuffers *shared, Dispatches *dispatches, DispatchFlags *flags,
                        Error *error) {
    Dispatch *dispatch = &dispatches->items[dispatches->count - 1];
    const Buffers *buffers = &dispatch->test.buffers;
    FOR_EACH (bind, &flags->binds) {
        if (!find_left_side(dispatch, *bind)) {
            return FAIL(error, ERROR_INPUT, "--bind %.80s: the shader has no such buffer", *bind);
        }
    }
    FOR_EACH (buffer, buffers) {
        Sharing sharing = share(shared, shared_name(shared, dispatch, flags, buffer));
        FOR_EACH (earlier, &dispatch->sharing) {
            if (earlier->index == sharing.index) {
                return FAIL(
                    error, ERROR_INPUT,
                    "buffers %s and %s are both '%s': give one of them another name with --bind",
                    buffer_name(&buffers->items[earlier - dispatch->sharing.items]).text,
                    buffer_name(buffer).text, shared->names.items[sharing.index]);
            }
        }
        VEC_PUSH(&dispatch->sharing, sharing);
    }
    for (size_t i = shared->offered; i < flags->shader.buffers.count; i++) {
        const Buffer *own = find_left_side(dispatch, flags->shader.buffers.items[i]);
        dispatch->sharing.items[own - buffers->items].fresh = true;
    }
    FOR_EACH (common, &shared->common) {
        common->used |= find_left_side(dispatch, common->text) != NULL;
    }
    return true;
}

// One dispatch's use of a shared buffer.
typedef struct {
    Buffer *buffer;
    Resource *resource; // or NULL
    CaseFlags *flags;
    uint32_t index; // of the buffer in its case
} Use;

typedef VEC(Use) Uses;

// Says whether no flag gave the buffer's contents. With `forget`, it is no longer listed as made
// up, since an earlier dispatch fills it.
static bool check_made_up(const Use *use, bool forget) {
    Words *made_up = &use->flags->made_up;
    FOR_EACH (index, made_up) {
        if (*index == use->index) {
            *index = forget ? made_up->items[--made_up->count] : *index;
            return true;
        }
    }
    return false;
}

// The first use gives the contents, and the others inherit them.
static bool settle_uses(const Uses *uses, Error *error) {
    const Use *first = uses->items;
    Bytes *data = &first->buffer->data;
    bool grows = check_made_up(first, false) && !buffer_is_image(first->buffer);
    for (const Use *use = first + 1; use < first + uses->count; use++) {
        if (check_made_up(use, true) && grows) {
            contents_pad(data, use->buffer->data.count);
        }
    }
    for (const Use *use = first + 1; use < first + uses->count; use++) {
        if (buffer_is_image(use->buffer) && use->buffer->data.count != data->count) {
            return FAIL(
                error, ERROR_INPUT,
                "it has %zu bytes, but is later an image of %zu: give that its size with --image",
                data->count, use->buffer->data.count);
        }
        use->buffer->data.count = 0;
        contents_pad(&use->buffer->data, data->count);
        if (use->resource) {
            use->resource->guessed = first->resource && first->resource->guessed;
        }
    }
    return true;
}

static bool settle_buffer(DispatchPlan *plan, uint32_t shared_index, Error *error) {
    Uses uses = {0};
    bool ok = true;
    for (size_t i = 0; i < plan->given.count; i++) {
        Dispatch *dispatch = &plan->given.items[i];
        CaseFlags *flags = &plan->flags.items[i].shader;
        for (uint32_t index = 0; index < dispatch->sharing.count; index++) {
            Sharing sharing = dispatch->sharing.items[index];
            Buffer *buffer = &dispatch->test.buffers.items[index];
            if (sharing.index != shared_index) {
                continue;
            }
            if (sharing.fresh && uses.count > 0) {
                ok = ok && settle_uses(&uses, error);
                uses.count = 0;
            }
            VEC_PUSH(&uses,
                     (Use){buffer, resources_find(&flags->resources, buffer->set, buffer->binding),
                           flags, index});
        }
    }
    ok = ok && (uses.count == 0 || settle_uses(&uses, error));
    VEC_FREE(&uses);
    return ok;
}

bool shared_buffers_settle(const SharedBuffers *shared, DispatchPlan *plan, Error *error) {
    FOR_EACH (common, &shared->common) {
        if (!common->used) {
            return FAIL(error, ERROR_INPUT, "--buffer %.80s: no dispatch has such a buffer",
                        common->text);
        }
    }
    for (uint32_t i = 0; plan->given.count > 1 && i < shared->names.count; i++) {
        if (!settle_buffer(plan, i, error)) {
            error_prefix(error, "buffer %s", shared->names.items[i]);
            return false;
        }
    }
    return true;
}

const Buffer *shared_buffers_find(const SharedBuffers *shared, const Dispatch *dispatch,
                                  const char *name) {
    for (size_t i = 0; i < dispatch->sharing.count; i++) {
        if (strcmp(shared->names.items[dispatch->sharing.items[i].index], name) == 0) {
            return &dispatch->test.buffers.items[i];
        }
    }
    return NULL;
}

void shared_buffers_free(SharedBuffers *shared) {
    VEC_FREE(&shared->common);
    arguments_free(&shared->names);
}
