#include "backends/emulator/run/record.h"

#include <inttypes.h>

enum {
    MOST_RUNS = 8000,
    MOST_RUNS_OF_WAVE = 1000,
    MOST_WAVES = 1024 / HALF_LANES, // in a workgroup
};

// Instructions in a row, with one EXEC.
typedef struct {
    uint32_t workgroup;
    uint32_t wave;
    const Instruction *first; // NULL: the wave went on, but is not recorded from here
    const Instruction *last;
    uint64_t exec;
} InstructionRun;

typedef struct ExecRecord {
    InstructionRun turn;            // its workgroup and wave
    uint32_t wave_runs[MOST_WAVES]; // in this workgroup
    size_t count;
    InstructionRun runs[MOST_RUNS + MOST_WAVES];
} ExecRecord;

void record_start(Dispatch *dispatch) {
    dispatch->record = dispatch_alloc(dispatch->chip, sizeof(ExecRecord));
}

void record_turn(Dispatch *dispatch, uint32_t workgroup, uint32_t wave) {
    ExecRecord *record = dispatch->record;
    if (workgroup != record->turn.workgroup) {
        // Once the record is full, no later workgroup is begun.
        for (size_t i = 0; i < MOST_WAVES; i++) {
            record->wave_runs[i] = record->count >= MOST_RUNS ? UINT32_MAX : 0;
        }
    }
    record->turn = (InstructionRun){.workgroup = workgroup, .wave = wave};
}

void record_step(const Wave *wave, const Instruction *instruction) {
    ExecRecord *record = wave->dispatch->record;
    InstructionRun run = record->turn;
    uint32_t *wave_runs = &record->wave_runs[run.wave];
    InstructionRun *latest = record->count > 0 ? &record->runs[record->count - 1] : NULL;
    if (*wave_runs == UINT32_MAX) {
        return;
    }
    if (latest && latest->workgroup == run.workgroup && latest->wave == run.wave &&
        latest->last + 1 == instruction && latest->exec == wave_exec(wave)) {
        latest->last = instruction;
        return;
    }
    if (record->count < MOST_RUNS && ++*wave_runs <= MOST_RUNS_OF_WAVE) {
        run.first = run.last = instruction;
        run.exec = wave_exec(wave);
    } else {
        *wave_runs = UINT32_MAX;
    }
    record->runs[record->count++] = run;
}

static void print_code(FILE *file, const Dispatch *dispatch) {
    const ExecRecord *record = dispatch->record;
    const Instruction *code = dispatch->shader.instructions;
    bool *ran = mem_zeroed(dispatch->shader.count + 1, sizeof *ran);
    for (const InstructionRun *run = record->runs; run < record->runs + record->count; run++) {
        for (const Instruction *at = run->first; at && at <= run->last; at++) {
            ran[at - code] = true;
        }
    }
    fprintf(file, "code, in wave%u:\n", dispatch->wave_size);
    for (size_t i = 0; i < dispatch->shader.count; i++) {
        if (ran[i]) {
            fprintf(file, "  0x%04x: %s\n", code[i].offset,
                    instruction_assembly(dispatch, &code[i]).text);
        }
    }
    free(ran);
}

void record_finish(const Dispatch *dispatch) {
    const ExecRecord *record = dispatch->record;
    if (!record) {
        return;
    }
    TextStream text;
    text_open(&text);
    print_code(text.file, dispatch);
    for (const InstructionRun *run = record->runs; run < record->runs + record->count; run++) {
        if (run == record->runs || run->workgroup != run[-1].workgroup ||
            run->wave != run[-1].wave) {
            fprintf(text.file, "workgroup %u, wave %u:\n", run->workgroup, run->wave);
        }
        if (run->first) {
            fprintf(text.file, "  0x%04x to 0x%04x, exec 0x%0*" PRIx64 "\n", run->first->offset,
                    run->last->offset, (int)dispatch->wave_size / 4, run->exec);
        } else {
            fputs("  the rest is not recorded\n", text.file);
        }
    }
    EmulatorLink *link = dispatch->chip->link;
    free(link->exec_masks);
    link->exec_masks = text_close(&text);
}
