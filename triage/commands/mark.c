#include "store/store.h"
#include "triage/commands/commands.h"

static const Flag FLAGS[] = {
    {"note", 0, "TEXT", "a remark to keep with the finding", flag_text, 0},
    {0},
};

static const Usage USAGE = {
    .synopsis = "DIR ID... {known | filed URL | duplicate OTHER_ID | open} [--note TEXT]",
    .description =
        "Records what has become of findings. A marked finding keeps its id and its first repro,\n"
        "and still counts its hits. `open` takes a mark away, and forgets a recorded fix.\n",
    .examples = "triage mark night 3f9a filed https://example.org/issues/123\n"
                "triage mark night 77c0 e1d5 duplicate 3f9a\n"
                "triage mark night b412 known --note 'fixed in 23.1'\n",
    .min_operands = 3,
    .max_operands = SIZE_MAX,
};

typedef struct {
    FindingStatus status;
    const char *reference;
    const char *note;
} Mark;

static bool read_mark(const char *word, Mark *mark, Error *error) {
    if (!finding_status_from_name(word, &mark->status)) {
        return FAIL(error, ERROR_INPUT,
                    "'%s' is no mark; use known, filed URL, duplicate ID or open", word);
    }
    if (mark->status == STATUS_FILED) {
        return (mark->reference && is_web_address(mark->reference)) ||
               FAIL(error, ERROR_INPUT,
                    "`filed` needs the report's URL, beginning https:// or http://");
    }
    if (mark->status == STATUS_DUPLICATE) {
        return mark->reference ||
               FAIL(error, ERROR_INPUT, "`duplicate` needs the other finding's id");
    }
    return !mark->reference ||
           FAIL(error, ERROR_INPUT, "unexpected argument '%s'", mark->reference);
}

// A finding cannot be a duplicate of itself, or of another duplicate.
static bool check_other(const Finding *finding, const Finding *other, Error *error) {
    if (strcmp(finding->id.text, other->id.text) == 0) {
        return FAIL(error, ERROR_INPUT, "a finding cannot be a duplicate of itself");
    }
    return other->status != STATUS_DUPLICATE ||
           FAIL(error, ERROR_INPUT, "%s is itself a duplicate of %s", other->id.text,
                other->reference);
}

static bool apply_mark(Store *store, const Finding *finding, const Mark *mark, Error *error) {
    if (!store_mark(store, finding->id, mark->status, mark->reference, mark->note, error)) {
        return false;
    }
    const char *link = mark->status == STATUS_FILED ? " at " : " of ";
    cli_print(stdout, "%s is marked %s%s%s\n", finding->id.text, finding_status_name(mark->status),
              mark->reference ? link : "", mark->reference ? mark->reference : "");
    return true;
}

// One wrong id keeps all from being marked.
static bool mark_all(Store *store, const char *const *ids, size_t count, Mark mark, Error *error) {
    Findings findings = {0};
    Finding other = {0};
    bool is_duplicate = mark.status == STATUS_DUPLICATE;
    bool ok = !is_duplicate || store_get(store, mark.reference, &other, error);
    for (size_t i = 0; ok && i < count; i++) {
        Finding finding = {0};
        ok = store_get(store, ids[i], &finding, error) &&
             (!is_duplicate || check_other(&finding, &other, error));
        VEC_PUSH(&findings, finding);
    }
    mark.reference = is_duplicate ? other.id.text : mark.reference;
    FOR_EACH (finding, &findings) {
        ok = ok && apply_mark(store, finding, &mark, error);
    }
    findings_free(&findings);
    finding_free(&other);
    return ok;
}

// The mark is the first operand after an id that is not hexadecimal, or else the last.
static size_t find_mark(Operands operands) {
    size_t place = 2;
    while (place + 1 < operands.count &&
           !operands.items[place][strspn(operands.items[place], "0123456789abcdefABCDEF")]) {
        place++;
    }
    return place;
}

int command_mark(int argc, char **argv) {
    Mark mark = {0};
    Operands operands = cli_parse(argc, argv, &USAGE, FLAG_GROUPS({"Options", FLAGS, &mark.note}));
    size_t place = find_mark(operands);
    mark.reference = operands.items[place + 1];
    Error error;
    if (!read_mark(operands.items[place], &mark, &error)) {
        return cli_fail(&error);
    }
    if (place + 2 < operands.count) {
        return cli_usage_error("unexpected argument '%s'", operands.items[place + 2]);
    }
    Store *store = store_open(operands.items[0], STORE_WRITE, &error);
    bool ok =
        store && mark_all(store, (const char *const *)operands.items + 1, place - 1, mark, &error);
    store_close(store);
    return ok ? EXIT_SUCCESS : cli_fail(&error);
}
