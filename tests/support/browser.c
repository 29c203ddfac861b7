#include "tests/support/browser.h"

#include "base/process.h"
#include "tests/support/support.h"

#include <unistd.h>

#define ANSWER_START "<script type=\"application/json\" id=\"answer\">"

json_t *visit_page(const char *test, const char *page, PageVisit visit) {
    static int visits;
    char *chromium = program_find("chromium");
    if (!chromium) {
        skip_because(test, "there is no chromium on the PATH");
    }
    const char *queries = keep_text(contents_of("tests/support/page_queries.js"));
    char *probed =
        text_format("%s<script>{\n%s\nanswer(() => %s);\n}</script>\n", page, queries, visit.call);
    const char *path = scratch_file("probed.html", probed);
    free(probed);
    Ran ran =
        RUN(keep_text(chromium), "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
            "--disable-background-networking", "--disable-component-update", "--disable-sync",
            "--virtual-time-budget=600000", "--dump-dom",
            keep_text(text_format("--user-data-dir=%s", scratch_path("browser-%d", visits++))),
            keep_text(text_format("--window-size=%d,900", visit.width ? visit.width : 1280)),
            keep_text(text_format("--blink-settings=preferredColorScheme=%d", !visit.dark)),
            keep_text(text_format("file://%s", path)),
            geteuid() == 0 ? "--no-sandbox" : NULL); // it does not start as root otherwise
    const char *start = strstr(ran.out, ANSWER_START);
    json_t *answer =
        start ? json_loads(start + strlen(ANSWER_START), JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (!answer || json_object_get(answer, "error")) {
        fail_because(__FILE__, __LINE__, "the page gave no answer: %.2000s",
                     start ? start : ran.err);
    }
    ran_free(&ran);
    return answer;
}
