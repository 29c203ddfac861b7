// Float instructions on whole vectors and matrices. A matrix's slots go column by column.
#include "oracle/code/formula.h"

enum {
    MAX_ORDER = 4,
    MAX_FLOATS = MAX_ORDER * MAX_ORDER,
};

typedef struct {
    Slot at[MAX_FLOATS];
    uint32_t count;
} Floats;

static Floats floats_of(Decoder *decoder, uint32_t index) {
    const Value *value = operand(decoder, index);
    Floats floats = {.count = MIN(value->count, MAX_FLOATS)};
    for (uint32_t i = 0; i < floats.count; i++) {
        floats.at[i] = value->slots[i];
    }
    return floats;
}

// The product of matrices with `inner` columns and `inner` rows.
static Floats product(Decoder *decoder, const Floats *a, const Floats *b, uint32_t inner) {
    inner = MAX(inner, 1);
    uint32_t rows = a->count / inner;
    Floats result = {.count = MIN(rows * (b->count / inner), MAX_FLOATS)};
    for (uint32_t i = 0; i < result.count; i++) {
        for (uint32_t k = 0; k < inner; k++) {
            Slot term = TIMES(a->at[k * rows + i % rows], b->at[i / rows * inner + k]);
            result.at[i] = k == 0 ? term : PLUS(result.at[i], term);
        }
    }
    return result;
}

static Slot dot(Decoder *decoder, const Floats *a, const Floats *b) {
    return product(decoder, a, b, a->count).at[0];
}

bool decode_matrix(Decoder *decoder) {
    SpvOp op = decoder->inst->op;
    if (op < SpvOpVectorTimesMatrix || op > SpvOpDot) {
        return false;
    }
    Floats a = floats_of(decoder, 0);
    Floats b = floats_of(decoder, 1);
    // The left operand's length is its components as a row, or its columns.
    uint32_t inner = op == SpvOpOuterProduct ? 1 : operand(decoder, 0)->type->length;
    Floats result = product(decoder, &a, &b, inner);
    define_as(decoder, result.at, result.count);
    return true;
}

// Of the part of a square matrix whose rows and columns are in the two bit sets.
static Slot determinant(Decoder *decoder, const Floats *matrix, uint32_t order, uint32_t rows,
                        uint32_t columns) {
    uint32_t column = (uint32_t)__builtin_ctz(columns);
    uint32_t other_columns = columns & (columns - 1);
    Slot sum = 0;
    uint32_t terms = 0;
    for (uint32_t row = 0; row < order; row++) {
        if (rows >> row & 1) {
            Slot term = matrix->at[column * order + row];
            if (other_columns) {
                uint32_t other_rows = rows & ~(1U << row);
                term = TIMES(term, determinant(decoder, matrix, order, other_rows, other_columns));
            }
            sum = terms == 0 ? term : terms % 2 ? MINUS(sum, term) : PLUS(sum, term);
            terms++;
        }
    }
    return sum;
}

static Floats square(Decoder *decoder, const Floats *matrix, bool inverse) {
    uint32_t order = MAX(MIN(operand(decoder, 2)->type->length, MAX_ORDER), 2);
    uint32_t all = (1U << order) - 1;
    Slot whole = determinant(decoder, matrix, order, all, all);
    Floats result = {{whole}, inverse ? order * order : 1};
    for (uint32_t i = 0; inverse && i < result.count; i++) {
        uint32_t column = i / order;
        uint32_t row = i % order;
        Slot minor = determinant(decoder, matrix, order, all & ~(1U << column), all & ~(1U << row));
        result.at[i] = OVER((row + column) % 2 ? NEGATED(minor) : minor, whole);
    }
    return result;
}

static Floats length(Decoder *decoder, const Floats *vector) {
    return (Floats){{APPLY(Sqrt, dot(decoder, vector, vector))}, 1};
}

static Floats refract(Decoder *decoder, const Floats *incident, const Floats *normal) {
    Slot cosine = dot(decoder, normal, incident);
    Slot eta = emit_float_as(decoder, FLOAT_RESIZE, 0, slot_info(decoder, cosine)->bits,
                             part(decoder, operand(decoder, 4), 0), 0);
    Slot one = NUMBER(cosine, 1);
    Slot zero = NUMBER(cosine, 0);
    Slot k = MINUS(one, TIMES(TIMES(eta, eta), MINUS(one, TIMES(cosine, cosine))));
    Slot along = PLUS(TIMES(eta, cosine), APPLY(Sqrt, k));
    Floats result = {.count = incident->count};
    for (uint32_t i = 0; i < result.count; i++) {
        Slot bent = MINUS(TIMES(eta, incident->at[i]), TIMES(along, normal->at[i]));
        result.at[i] = emit_select(decoder, LESS(k, zero), zero, bent);
    }
    return result;
}

// The instructions that give a vector like their first operand, `a`.
static Floats map(Decoder *decoder, enum GLSLstd450 function, const Floats *a) {
    Floats b = function == GLSLstd450Normalize ? *a : floats_of(decoder, 3);
    Floats c = function == GLSLstd450FaceForward ? floats_of(decoder, 4) : *a;
    bool needs_dot = function != GLSLstd450Cross && function != GLSLstd450Distance;
    Slot scalar = needs_dot ? dot(decoder, &b, &c) : 0;
    Floats result = {.count = a->count};
    for (uint32_t i = 0; i < result.count; i++) {
        Slot x = a->at[i];
        uint32_t next = (i + 1) % 3;
        uint32_t last = (i + 2) % 3;
        switch (function) {
        case GLSLstd450Cross:
            result.at[i] = MINUS(TIMES(a->at[next], b.at[last]), TIMES(b.at[next], a->at[last]));
            break;
        case GLSLstd450Normalize:
            result.at[i] = OVER(x, APPLY(Sqrt, scalar));
            break;
        case GLSLstd450FaceForward:
            result.at[i] = emit_select(decoder, LESS(scalar, NUMBER(x, 0)), x, NEGATED(x));
            break;
        case GLSLstd450Reflect:
            result.at[i] = MINUS(x, TIMES(TIMES(NUMBER(x, 2), scalar), b.at[i]));
            break;
        default: // the difference, for Distance
            result.at[i] = MINUS(x, b.at[i]);
        }
    }
    return result;
}

bool decode_geometric(Decoder *decoder, enum GLSLstd450 function) {
    bool on_square = function == GLSLstd450Determinant || function == GLSLstd450MatrixInverse;
    if (!on_square && (function < GLSLstd450Length || function > GLSLstd450Refract)) {
        return false;
    }
    Floats result = floats_of(decoder, 2);
    if (on_square) {
        result = square(decoder, &result, function == GLSLstd450MatrixInverse);
    } else if (function == GLSLstd450Refract) {
        Floats normal = floats_of(decoder, 3);
        result = refract(decoder, &result, &normal);
    } else if (function != GLSLstd450Length) {
        result = map(decoder, function, &result);
    }
    if (function == GLSLstd450Length || function == GLSLstd450Distance) {
        result = length(decoder, &result);
    }
    define_as(decoder, result.at, result.count);
    return true;
}
