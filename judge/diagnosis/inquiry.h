// Private to the diagnosis: the rules that decide who is at fault, and what they share. Each rule
// either concludes or passes, and writes only if it concludes.
#pragma once

#include "judge/diagnosis/diagnose.h"

typedef struct {
    const Question *question;
    Diagnosis *diagnosis;
    FILE *out; // the sentence, after its opening
} Inquiry;

typedef bool Rule(Inquiry *inquiry);

// rules_shader.c
Rule rule_stopped;
Rule rule_missed;
Rule rule_hazard;
Rule rule_race;
Rule rule_other_size;
Rule rule_half_filled;

// rules_route.c
Rule rule_driver;
Rule rule_translator;
Rule rule_unjudged;
Rule rule_nothing_ran;

// conclude.c: sets the diagnosis's culprit, opening, reason and location.
void diagnose_conclude(const Question *question, Diagnosis *diagnosis);

// Both give true.
bool inquiry_conclude(Inquiry *inquiry, Culprit culprit);
bool inquiry_blame_note(Inquiry *inquiry, const Note *note);
void inquiry_locate(Inquiry *inquiry, uint32_t position);
void inquiry_print_word(Inquiry *inquiry, Mismatch mismatch);
void inquiry_print_writer(Inquiry *inquiry, const Simulation *simulation, Mismatch mismatch);
