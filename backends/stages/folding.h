// Tells a compiler's mistake in folding constants from a mistake in the text that it was given.
#pragma once

#include "program/module.h"

// The same program, but that each calculation on constants alone takes its first operand from a
// variable. Its text then has the same operators and literals, and nothing to fold. False, with
// nothing to free, where there is no such calculation.
bool without_foldable_code(const Words *spirv, Words *changed);
