#include "base/base.h"

#include <malloc.h>
#include <stdalign.h>
#include <stdarg.h>
#include <time.h>
#include <unistd.h>

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->kind = kind;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

static void (*out_of_memory_act)(void);

void on_out_of_memory(void (*last_act)(void)) {
    out_of_memory_act = last_act;
}

_Noreturn void out_of_memory(void) {
    fputs("wavefuzz: out of memory\n", stderr);
    if (out_of_memory_act) {
        out_of_memory_act();
    }
    _exit(ERROR_MACHINE); // not exit(): other threads are still running
}

static void *checked(void *memory) {
    if (!memory) {
        out_of_memory();
    }
    return memory;
}

char *text_format_list(const char *format, va_list arguments) {
    char *text = NULL;
    return checked(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

void error_prefix(Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *context = text_format_list(format, arguments);
    va_end(arguments);
    Error inner = *error;
    error_set(error, inner.kind, "%s: %s", context, inner.message);
    free(context);
}

void *mem_zeroed(size_t count, size_t size) {
    return checked(calloc(MAX(count, 1), MAX(size, 1)));
}

static void *mem_resize(void *memory, size_t count, size_t size) {
    return checked(reallocarray(memory, MAX(count, 1), MAX(size, 1)));
}

void *mem_copy(const void *memory, size_t size) {
    void *copy = mem_resize(NULL, size, 1);
    return size ? memcpy(copy, memory, size) : copy;
}

void keep_freed_memory(void) {
    const int kept_bytes = 32 << 20;
    mallopt(M_MMAP_THRESHOLD, kept_bytes / 2);
    mallopt(M_TRIM_THRESHOLD, kept_bytes);
}

char *text_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}

char *text_copy(const char *text) {
    return text ? checked(strdup(text)) : NULL;
}

void text_open(TextStream *stream) {
    stream->file = checked(open_memstream(&stream->text, &stream->size));
}

char *text_close(TextStream *stream) {
    return checked(fclose(stream->file) == 0 ? stream->text : NULL);
}

bool text_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_replace(char **text, const char *from, const char *to) {
    const char *rest = *text;
    const char *match = strstr(rest, from);
    if (!match) {
        return false;
    }
    TextStream result;
    text_open(&result);
    for (; match; match = strstr(rest, from)) {
        fwrite(rest, 1, (size_t)(match - rest), result.file);
        fputs(to, result.file);
        rest = match + strlen(from);
    }
    fputs(rest, result.file);
    free(*text);
    *text = text_close(&result);
    return true;
}

struct PoolChunk {
    struct PoolChunk *next;
    size_t used;
    size_t size;
    alignas(max_align_t) uint8_t data[];
};

enum {
    POOL_CHUNK_SIZE = 32 * 1024
};

void *pool_alloc(Pool *pool, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2) {
        out_of_memory();
    }
    bytes = (bytes + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
#ifdef __SANITIZE_ADDRESS__
    size_t least = 0; // a chunk each, so that the sanitizer sees overruns
#else
    size_t least = POOL_CHUNK_SIZE;
#endif
    struct PoolChunk *chunk = pool->chunks;
    if (!chunk || chunk->size - chunk->used < bytes) {
        size_t chunk_size = MAX(bytes, least);
        chunk = mem_zeroed(1, sizeof *chunk + chunk_size);
        chunk->size = chunk_size;
        chunk->next = pool->chunks;
        pool->chunks = chunk;
    }
    chunk->used += bytes;
    return chunk->data + chunk->used - bytes;
}

void pool_free(Pool *pool) {
    while (pool->chunks) {
        struct PoolChunk *next = pool->chunks->next;
        free(pool->chunks);
        pool->chunks = next;
    }
}

void *vec_grow(void *items, size_t *capacity, size_t needed, size_t size) {
    if (items && needed <= *capacity) {
        return items;
    }
    *capacity = MAX(needed, MAX(*capacity * 2, 8));
    return mem_resize(items, *capacity, size);
}

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// SplitMix64 (Steele, Lea and Flood, 2014).
uint64_t random_next(Random *random) {
    random->state += 0x9e3779b97f4a7c15U;
    uint64_t mixed = random->state;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

uint32_t random_below(Random *random, uint32_t bound) {
    return (uint32_t)((random_next(random) >> 32) * bound >> 32);
}
