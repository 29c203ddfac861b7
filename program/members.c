#include "program/members.h"

typedef struct {
    const Module *module;
    const Case *test;
    uint32_t size;
    Members members;
} Lister;

// Where a value lies. A matrix is laid out by the member that holds it (SPV 2.18.2).
typedef struct {
    char *name; // NULL where names are not wanted
    uint64_t offset;
    uint32_t matrix_stride;
    bool row_major;
} MemberPosition;

static void list_type(Lister *lister, Id id, MemberPosition at);

static MemberPosition element_at(MemberPosition whole, uint64_t index, uint64_t stride) {
    whole.name = whole.name ? text_format("%s[%u]", whole.name, (uint32_t)index) : NULL;
    whole.offset += index * stride;
    return whole;
}

static void list_vector(Lister *lister, ValueType type, MemberPosition at, uint32_t stride) {
    for (uint32_t i = 0; i < type.components; i++) {
        uint64_t offset = at.offset + (uint64_t)i * stride;
        if (offset + scalar_bytes(type.scalar) <= lister->size) {
            char *name = at.name && type.components > 1 ? text_format("%s.%c", at.name, "xyzw"[i])
                                                        : text_copy(at.name);
            VEC_PUSH(&lister->members, (Member){name, (uint32_t)offset, type.scalar});
        }
    }
}

static void list_matrix(Lister *lister, const Inst *type, MemberPosition at) {
    ValueType column;
    if (!module_value_type(lister->module, inst_word(type, 0), &column)) {
        return;
    }
    uint32_t bytes = scalar_bytes(column.scalar);
    for (uint32_t i = 0; i < inst_word(type, 1); i++) {
        MemberPosition part = element_at(at, i, at.row_major ? bytes : at.matrix_stride);
        list_vector(lister, column, part, at.row_major ? at.matrix_stride : bytes);
        free(part.name);
    }
}

static void list_array(Lister *lister, const Inst *type, MemberPosition at) {
    uint32_t stride = 0;
    uint64_t length = 0;
    reflect_decoration(lister->module, type->id, SpvDecorationArrayStride, &stride);
    if (type->op != SpvOpTypeArray ||
        !reflect_constant(lister->module, lister->test, inst_word(type, 1), &length)) {
        length = UINT32_MAX;
    }
    for (uint64_t i = 0; stride && i < length && at.offset + i * stride < lister->size; i++) {
        MemberPosition part = element_at(at, i, stride);
        list_type(lister, inst_word(type, 0), part);
        free(part.name);
    }
}

static void list_structure(Lister *lister, const Inst *type, MemberPosition at) {
    const Module *module = lister->module;
    for (uint32_t i = 0; i < type->count; i++) {
        uint32_t offset = 0;
        reflect_member_decoration(module, type->id, i, SpvDecorationOffset, &offset);
        MemberPosition part = {.offset = at.offset + offset};
        if (reflect_member_decoration(module, type->id, i, SpvDecorationMatrixStride,
                                      &part.matrix_stride)) {
            part.row_major =
                reflect_member_decoration(module, type->id, i, SpvDecorationRowMajor, NULL);
        }
        if (at.name) {
            char *own = reflect_member_name(module, type->id, i);
            const char *dot = *at.name ? "." : "";
            part.name = own && *own ? text_format("%s%s%s", at.name, dot, own)
                                    : text_format("%s%smember%u", at.name, dot, i);
            free(own);
        }
        list_type(lister, inst_word(type, i), part);
        free(part.name);
    }
}

static void list_type(Lister *lister, Id id, MemberPosition at) {
    const Inst *type = module_def(lister->module, id);
    ValueType value;
    if (!type || at.offset >= lister->size) {
        return;
    }
    if (module_value_type(lister->module, id, &value)) {
        list_vector(lister, value, at, scalar_bytes(value.scalar));
    } else if (type->op == SpvOpTypeMatrix) {
        list_matrix(lister, type, at);
    } else if (type->op == SpvOpTypeArray || type->op == SpvOpTypeRuntimeArray) {
        list_array(lister, type, at);
    } else if (type->op == SpvOpTypeStruct) {
        list_structure(lister, type, at);
    }
}

Members members_list(const Module *module, const Case *test, Id type, uint32_t size, bool named) {
    Lister lister = {.module = module, .test = test, .size = size};
    list_type(&lister, type, (MemberPosition){.name = named ? (char[]){""} : NULL});
    return lister.members;
}

void members_free(Members *members) {
    FOR_EACH (member, members) {
        free(member->name);
    }
    VEC_FREE(members);
}
