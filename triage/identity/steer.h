// Keeps a generated program clear of a bug that the campaign has found.
#pragma once

#include "generator/generator.h"
#include "triage/identity/trigger.h"

// Rules out one thing that the bug needs. Where it needs several, `turn` picks which, so that each
// is still tested without the others.
void steer_away(const Trigger *trigger, uint64_t turn, Target *target, GeneratorOptions *options);
