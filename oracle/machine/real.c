// The rules are those of Vulkan's "Precision and Operation of SPIR-V Instructions".
#include "oracle/machine/real.h"

#include <float.h>
#include <math.h>

// Doubles are promised no more precision than floats have.
static FloatFormat format_of(const FloatUse *use) {
    if (use_is_half(use)) {
        return (FloatFormat){0x1p-10, 0x1p-14, use->bits == 16 ? 65504 : 0x1p14};
    }
    return use->bits == 32 ? (FloatFormat){FLT_EPSILON, FLT_MIN, FLT_MAX}
                           : (FloatFormat){FLT_EPSILON, DBL_MIN, DBL_MAX};
}

FloatUse float_use(Machine *machine, const Op *op, uint32_t lane, uint32_t bits) {
    FloatUse use = {machine, op, lane, bits, .rules = op->float_rules[float_width_index(bits)]};
    use.format = format_of(&use);
    return use;
}

State use_blame(const FloatUse *use, Level level, NoteKind kind) {
    return blame(use->machine, level, kind, use->op->inst->position, use->lane);
}

INLINED double rounded(const FloatUse *use, double value) {
    if (use->bits != 16) {
        return use->bits == 32 ? (float)value : value;
    }
    return float_from_bits(float_to_bits(value, use->bits), use->bits);
}

// The largest power of two that divides it.
INLINED double quantum_of(double value) {
    if (value == 0 || !isfinite(value)) {
        return INFINITY;
    }
    // Clearing the lowest set bit of the fraction takes just that much away.
    union {
        double value;
        uint64_t bits;
    } rest = {fabs(value)};
    rest.bits = rest.bits & bits_mask(DBL_MANT_DIG - 1) ? rest.bits & (rest.bits - 1) : 0;
    return fabs(value) - rest.value;
}

INLINED bool is_kept(const FloatUse *use, double value) {
    return isfinite(value) || use->rules & (isnan(value) ? KEEPS_NAN : KEEPS_INFINITY);
}

// An infinity or a NaN that the flags assume away is poison by SPIR-V, but devices mostly give
// IEEE's value and shaders count on it. An open float could be one of those.
INLINED State checked(const FloatUse *use, double value, State state) {
    if (state >= STATE_OPEN) {
        return state >= STATE_POISON ? state : state_at(state, LEVEL_RISKY);
    }
    return is_kept(use, value) ? state : use_blame(use, LEVEL_RISKY, NOTE_NOT_FINITE);
}

// Gives a result its state, from `real.state`, which is that of its operands.
INLINED Real settle(const FloatUse *use, Real real) {
    real.state = checked(use, real.value, real.state);
    if (real.state >= STATE_OPEN) {
        return real;
    }
    const Rounding *rounding = &real.rounding;
    if (isfinite(real.value) && !(rounding->largest + rounding->error <= use->format.most)) {
        real.state = use_blame(use, LEVEL_RISKY, NOTE_ROUNDING); // another order may overflow
        return real;
    }
    bool sign_unsure = real.value == 0 && real.state >= STATE_BOUNDED;
    bool bounded = rounding->error > 0 || sign_unsure || isnan(real.value);
    real.state = bounded ? STATE_BOUNDED : STATE_DERIVED;
    return real;
}

// Set field by field: from an initializer, GCC builds it on the stack and stalls on the copy.
INLINED void set_single_term(Rounding *rounding, double value, double error) {
    double size = isfinite(value) ? fabs(value) : 0;
    rounding->magnitude = size;
    rounding->quantum = error > 0 ? 0 : quantum_of(value);
    rounding->slack = error;
    rounding->error = error;
    rounding->largest = size;
    rounding->smallest = size > error ? size : INFINITY; // else the error allows for losing it
    rounding->roundings = 0;
    rounding->is_sum = false;
}

INLINED Rounding single_term(double value, double error) {
    Rounding rounding;
    set_single_term(&rounding, value, error);
    return rounding;
}

Real real_leaf(const FloatUse *use, double value, double error, State state) {
    double held = rounded(use, value);
    if (isfinite(value) && !isfinite(held) && is_kept(use, held)) {
        state = state_join(state, use_blame(use, LEVEL_RISKY, NOTE_ROUNDING));
    } else if (isfinite(value) && value != 0 && fabs(value) - error < use->format.least) {
        error += use->format.least;
    }
    bool may_be_cut =
        use->op->relaxed && fabs(value) * use->format.epsilon >= 2 * quantum_of(value);
    if (isfinite(held) && (held != value || may_be_cut)) {
        error += fabs(value) * use->format.epsilon;
    }
    return settle(use, (Real){held, state, single_term(held, error)});
}

INLINED void read_unflushed(const FloatUse *use, Slot slot, Real *real) {
    double value = float_from_bits(values_of(use->machine, slot)[use->lane], use->bits);
    State state = states_of(use->machine, slot)[use->lane];
    real->value = value;
    real->state = checked(use, value, state == STATE_LOOSE ? STATE_BOUNDED : state);
    if (state_has_rounding(state)) {
        real->rounding = roundings_of(use->machine, slot)[use->lane];
    } else {
        set_single_term(&real->rounding, value, 0);
    }
}

Real real_read(const FloatUse *use, Slot slot) {
    Real real;
    read_unflushed(use, slot, &real);
    if (real.value != 0 && fabs(real.value) < use->format.least && real.state < STATE_BOUNDED) {
        set_single_term(&real.rounding, real.value, fabs(real.value));
        real.state = STATE_BOUNDED;
    }
    return real;
}

Real real_as_stored(const FloatUse *use, Slot slot) {
    State state = states_of(use->machine, slot)[use->lane];
    if (use->machine->code->floats.moves_keep_bits && (state == 0 || state >= STATE_OPEN)) {
        return (Real){float_from_bits(values_of(use->machine, slot)[use->lane], use->bits),
                      .state = state};
    }
    Real real;
    read_unflushed(use, slot, &real);
    if (isnan(real.value) || (real.value == 0 && !(use->rules & KEEPS_ZERO_SIGN))) {
        real.state = state_join(real.state, STATE_BOUNDED);
    }
    return real;
}

void real_write(const FloatUse *use, Slot slot, const Real *real) {
    State state = real->state;
    if (state_has_rounding(state) && real->rounding.roundings == 0 && real->rounding.error == 0 &&
        !use->op->relaxed) {
        state = state == STATE_DERIVED ? 0 : STATE_LOOSE; // it is read as its own single term
    } else if (state_has_rounding(state)) {
        roundings_of(use->machine, slot)[use->lane] = real->rounding;
    }
    values_of(use->machine, slot)[use->lane] = float_to_bits(real->value, use->bits);
    states_of(use->machine, slot)[use->lane] = state;
}

// Without float controls every zero is seen with either sign, so none need be marked.
void real_write_result(const FloatUse *use, Slot slot, Real *real) {
    if (real->value == 0 && !(use->rules & KEEPS_ZERO_SIGN) && use->machine->code->floats.has_any) {
        real->state = state_join(real->state, STATE_BOUNDED);
    }
    real_write(use, slot, real);
}

Real real_as_leaf(Real real) {
    real.rounding = single_term(real.value, real.rounding.error);
    return real;
}

// For a sum or product that has an infinity or a NaN in it. `sure`: every permitted way gives it.
static Real not_finite(const FloatUse *use, double value, State state, bool sure) {
    if (!sure && is_kept(use, value)) {
        state = state_join(state, use_blame(use, LEVEL_RISKY, NOTE_ROUNDING));
    }
    return real_leaf(use, value, 0, state);
}

// Finishes a sum or product, whose terms `rounding` describes.
INLINED Real combine(const FloatUse *use, Real a, Real b, double value, Rounding rounding) {
    State state = state_join(a.state, b.state);
    double held = rounded(use, value);
    if (!isfinite(held)) { // overflow may round down to a finite number
        return not_finite(use, held, state, !isfinite(a.value) || !isfinite(b.value));
    }
    FloatFormat format = use->format;
    rounding.roundings = a.rounding.roundings + b.rounding.roundings + 1;
    rounding.quantum = rounding.magnitude == 0 ? INFINITY : rounding.quantum;
    rounding.error = rounding.slack;
    if (rounding.magnitude * format.epsilon > 2 * rounding.quantum) {
        // Both this run and the device's are that close to the true value.
        rounding.error +=
            2 * expm1(rounding.roundings * format.epsilon) * (rounding.magnitude + rounding.slack);
    }
    if (rounding.quantum < format.least) { // any partial result may be flushed
        rounding.slack += format.least;
        rounding.error += format.least;
    }
    if (use->op->relaxed) { // later ops may be more precise, so its error must go with it
        Rounding terms = rounding;
        rounding = single_term(value, terms.error);
        rounding.largest = terms.largest;
        rounding.smallest = terms.smallest;
        rounding.is_sum = terms.is_sum;
    }
    return settle(use, (Real){held, state, rounding});
}

Real real_add(const FloatUse *use, Real a, Real b) {
    const Rounding *x = &a.rounding;
    const Rounding *y = &b.rounding;
    return combine(use, a, b, a.value + b.value,
                   (Rounding){.magnitude = x->magnitude + y->magnitude,
                              .quantum = MIN(x->quantum, y->quantum),
                              .slack = x->slack + y->slack,
                              .largest = x->largest + y->largest,
                              .smallest = MIN(x->smallest, y->smallest),
                              .is_sum = true});
}

// Whether infinity times this is the same in every permitted way. A factor that may be 0 may give
// NaN, and so may a sum, if the infinity is distributed over its terms.
static bool keeps_infinite_factor(Real factor) {
    return !factor.rounding.is_sum &&
           (factor.rounding.error == 0 || fabs(factor.value) > factor.rounding.error);
}

// Any of a term's factors may be multiplied first. Where their product underflows, the term is
// lost; it is then less than the least normal number times its other factors.
Real real_multiply(const FloatUse *use, Real a, Real b) {
    const Rounding *x = &a.rounding;
    const Rounding *y = &b.rounding;
    if (!isfinite(a.value) || !isfinite(b.value)) {
        return not_finite(use, a.value * b.value, state_join(a.state, b.state),
                          keeps_infinite_factor(a) && keeps_infinite_factor(b));
    }
    Rounding product = {
        .magnitude = x->magnitude * y->magnitude,
        .slack = x->slack * y->magnitude + y->slack * x->magnitude + x->slack * y->slack,
        .largest = MAX(x->largest * y->largest, MAX(x->largest, y->largest)),
        .smallest = MIN(x->smallest * y->smallest, MIN(x->smallest, y->smallest)),
        .is_sum = x->is_sum || y->is_sum,
    };
    double least = use->format.least;
    double loss = product.smallest < least ? MIN(least * product.largest, product.magnitude) : 0;
    if (loss >= least && loss == product.magnitude && state_join(a.state, b.state) < STATE_OPEN) {
        a.state = use_blame(use, LEVEL_RISKY, NOTE_ROUNDING);
    }
    product.slack += loss;
    product.quantum = product.slack > 0 ? 0 : x->quantum * y->quantum;
    return combine(use, a, b, a.value * b.value, product);
}

Real real_extreme(const FloatUse *use, Real a, Real b, bool largest) {
    bool takes_b = isnan(a.value) || (largest ? b.value > a.value : b.value < a.value);
    Real chosen = takes_b ? b : a;
    State state = state_join(a.state, b.state);
    double error = MAX(a.rounding.error, b.rounding.error);
    if (state >= STATE_OPEN) {
        chosen.state = state;
    } else if (error > 0 && fabs(a.value - b.value) <= 2 * error) {
        return real_leaf(use, chosen.value, error, state);
    } else if (a.value == 0 && b.value == 0) {
        bool signs_differ = !signbit(a.value) != !signbit(b.value);
        chosen.state = signs_differ ? STATE_BOUNDED : state;
    }
    return chosen;
}

// Flattened, so that the total stays in registers.
__attribute__((flatten)) void real_scan(FloatUse use, GroupOp op, Slot slot, const Tangle *lanes,
                                        Real *totals) {
    Real total = {0};
    for (uint32_t i = 0; i < lanes->count; i++) {
        use.lane = lanes->lanes[i];
        Real next = real_read(&use, slot);
        if (i == 0) {
            total = next;
        } else if (op == GROUP_FADD) {
            total = real_add(&use, total, next);
        } else if (op == GROUP_FMUL) {
            total = real_multiply(&use, total, next);
        } else {
            total = real_extreme(&use, total, next, op == GROUP_FMAX);
        }
        totals[i] = total;
    }
}

Ordering real_order(const FloatUse *use, Real a, Real b, State *state) {
    double error = a.rounding.error + b.rounding.error;
    *state = state_join(a.state, b.state);
    if (*state < STATE_OPEN) {
        bool close = error > 0 && fabs(a.value - b.value) <= error;
        *state = close ? use_blame(use, LEVEL_OPEN, NOTE_ROUNDING) : 0;
    }
    return isunordered(a.value, b.value) ? ORDER_NONE
           : a.value < b.value           ? ORDER_LESS
           : a.value > b.value           ? ORDER_GREATER
                                         : ORDER_EQUAL;
}
