// Chromium, for the tests of the HTML page.
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef struct {
    const char *call; // of a function in tests/support/page_queries.js, such as "pictures(1)"
    int width;        // of the window; 0: 1280
    bool dark;        // whether the user prefers a dark page
} PageVisit;

// Opens the page, and gives what the call returns. It skips the test where there is no Chromium.
#define VISIT(page, ...) visit_page(__func__, page, (PageVisit){.call = __VA_ARGS__})
json_t *visit_page(const char *test, const char *page, PageVisit visit);
