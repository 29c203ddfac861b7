#include "campaign/in_flight.h"

#include "cli/case_files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    ENTRY_BYTES = 2048,
    TASK_BYTES = 1024,
};

// Every version begins an entry with the task as text. The recipe is read only by the same version.
typedef union {
    struct {
        char task[TASK_BYTES];
        char version[32]; // empty without a recipe
        Recipe recipe;
    };
    char padding[ENTRY_BYTES];
} TaskEntry;

_Static_assert(sizeof(TaskEntry) == ENTRY_BYTES, "a recipe must fit its entry");

// Tapes lie beyond all the entries, each at a place of its own. The file is mostly holes.
static off_t tape_offset(size_t entry) {
    return (off_t)CAMPAIGN_MAX_JOBS * ENTRY_BYTES + (off_t)entry * TAPE_MAX_BYTES;
}

// Gives the recipe its tape again. False where that had not reached the disk.
static bool read_tape(const InFlight *in_flight, size_t entry, Recipe *recipe, const char *task) {
    size_t size = MIN(recipe->tape.count, (size_t)TAPE_MAX_BYTES);
    recipe->tape = (Bytes){mem_zeroed(size + 1, 1), size, size};
    bool whole =
        pread(in_flight->descriptor, recipe->tape.items, size, tape_offset(entry)) == (ssize_t)size;
    char *described = recipe_describe(recipe);
    whole &= strcmp(described, task) == 0;
    free(described);
    return whole;
}

void unfinished_tasks_free(UnfinishedTasks *unfinished) {
    FOR_EACH (task, unfinished) {
        free(task->task);
        free(task->file);
    }
    VEC_FREE(unfinished);
}

static bool save_program(const Store *store, const Recipe *recipe, char **file, Error *error) {
    char *stem = text_format("%s/suspect-%" PRIu64 "-%" PRIu64, store_directory(store),
                             recipe->seed, recipe->program);
    Case test = recipe_generate(recipe);
    bool ok = case_files_write(stem, &test, error);
    *file = text_format("%s.spv", stem);
    case_free(&test);
    free(stem);
    return ok;
}

static bool recover(const InFlight *in_flight, Store *store, UnfinishedTasks *unfinished,
                    Error *error) {
    TaskEntry entry;
    bool ok = true;
    for (size_t index = 0; ok && index < CAMPAIGN_MAX_JOBS &&
                           read(in_flight->descriptor, &entry, sizeof entry) == sizeof entry;
         index++) {
        if (!*entry.task) {
            continue;
        }
        UnfinishedTask task = {.task = text_format("%.*s", TASK_BYTES - 1, entry.task)};
        bool has_recipe = strncmp(entry.version, WAVEFUZZ_VERSION, sizeof entry.version) == 0;
        bool can_save = has_recipe && read_tape(in_flight, index, &entry.recipe, task.task);
        ok = store_add_suspect(store, task.task, error) &&
             (!can_save || save_program(store, &entry.recipe, &task.file, error));
        free(has_recipe ? entry.recipe.tape.items : NULL);
        VEC_PUSH(unfinished, task);
    }
    return ok;
}

static bool fail_to_write(const char *path, int cause, Error *error) {
    return FAIL(error, ERROR_MACHINE, "cannot write %s: %s", path, strerror(cause));
}

bool in_flight_open(InFlight *in_flight, Store *store, UnfinishedTasks *unfinished, Error *error) {
    char *path = text_format("%s/in-flight", store_directory(store));
    in_flight->descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    bool ok = (in_flight->descriptor >= 0 || fail_to_write(path, errno, error)) &&
              recover(in_flight, store, unfinished, error) &&
              (ftruncate(in_flight->descriptor, 0) == 0 || fail_to_write(path, errno, error));
    if (ok) {
        in_flight->path = path;
        return true;
    }
    if (in_flight->descriptor >= 0) {
        close(in_flight->descriptor);
    }
    free(path);
    return false;
}

static bool write_at(const InFlight *in_flight, const void *data, size_t size, off_t offset,
                     Error *error) {
    ssize_t written = pwrite(in_flight->descriptor, data, size, offset);
    return written == (ssize_t)size ||
           fail_to_write(in_flight->path, written < 0 ? errno : ENOSPC, error);
}

bool in_flight_note(const InFlight *in_flight, size_t entry, const char *task, const Recipe *recipe,
                    Error *error) {
    TaskEntry record;
    memset(&record, 0, sizeof record);
    snprintf(record.task, sizeof record.task, "%s", task);
    if (recipe) {
        snprintf(record.version, sizeof record.version, "%s", WAVEFUZZ_VERSION);
        record.recipe = *recipe;
    }
    bool has_tape = recipe && recipe->tape.count > 0;
    return (!has_tape || write_at(in_flight, recipe->tape.items, recipe->tape.count,
                                  tape_offset(entry), error)) &&
           write_at(in_flight, &record, sizeof record, (off_t)(entry * sizeof record), error);
}

bool in_flight_sync(const InFlight *in_flight, Error *error) {
    return fdatasync(in_flight->descriptor) == 0 || fail_to_write(in_flight->path, errno, error);
}

void in_flight_close(InFlight *in_flight) {
    if (in_flight->path) {
        unlink(in_flight->path);
        close(in_flight->descriptor);
        free(in_flight->path);
    }
}
