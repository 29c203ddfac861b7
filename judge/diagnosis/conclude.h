// The closing sentence of a diagnosis.
#pragma once

#include "judge/diagnosis/diagnose.h"

// Sets the culprit, the location and the sentence from the rest. It may also set `found`.
void diagnose_conclude(const Question *question, Diagnosis *diagnosis);
