#include "base/scratch.h"

#include <errno.h>
#include <ftw.h>

char *scratch_make(Error *error) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *directory = text_format("%s/wavefuzz-XXXXXX", parent);
    if (!mkdtemp(directory)) {
        error_set(error, ERROR_MACHINE, "cannot make a folder in %s: %s", parent, strerror(errno));
        free(directory);
        return NULL;
    }
    return directory;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    remove(path);
    return 0;
}

void scratch_remove(char *directory) {
    if (directory) {
        nftw(directory, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    free(directory);
}
