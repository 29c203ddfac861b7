// A folder of exported bugs as Markdown: its counts and its tables. docs/bugs.md has the rules.
#pragma once

#include "base/base.h"

typedef struct BugList BugList;

// Reads only what the folders store, so that every machine gives the same text. NULL on failure.
BugList *bug_list_read(const char *directory, Error *error);
// NULL is fine.
void bug_list_free(BugList *list);

// A list, in which each count is part of the one before.
ALLOCATOR char *bug_list_counts(const BugList *list);
// Each under its heading. `path` leads from the page to the folder of bugs, and ends in a slash
// unless it is empty.
ALLOCATOR char *bug_list_tables(const BugList *list, const char *path);
// The page's text, with those two between its markers. NULL on failure.
char *bug_list_fill(const BugList *list, const char *page, const char *path, Error *error);
