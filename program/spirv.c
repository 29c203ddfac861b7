#include "program/spirv.h"

#include <spirv-tools/libspirv.h>

enum {
    HEADER_WORDS = 5
};

static spv_target_env vulkan_for(uint32_t version) {
    if (version <= SPIRV_VERSION(3)) {
        return SPV_ENV_VULKAN_1_1;
    }
    if (version == SPIRV_VERSION(4)) {
        return SPV_ENV_VULKAN_1_1_SPIRV_1_4;
    }
    return version == SPIRV_VERSION(5) ? SPV_ENV_VULKAN_1_2 : SPV_ENV_VULKAN_1_3;
}

static const char *diagnostic_text(spv_diagnostic diagnostic) {
    return diagnostic && diagnostic->error ? diagnostic->error : "SPIRV-Tools gave no reason";
}

bool spirv_validate(const Words *spirv, Error *error) {
    if (spirv->count < HEADER_WORDS) {
        return FAIL(error, ERROR_INPUT, "invalid SPIR-V: it is shorter than a header");
    }
    spv_context context = spvContextCreate(vulkan_for(spirv->items[1]));
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    // Friendly names cost a pass over every module, to serve the few that fail.
    spvValidatorOptionsSetFriendlyNames(options, false);
    spv_const_binary_t binary = {spirv->items, spirv->count};
    spv_diagnostic diagnostic = NULL;
    bool valid = spvValidateWithOptions(context, options, &binary, &diagnostic) == SPV_SUCCESS;
    if (!valid) {
        error_set(error, ERROR_INPUT, "invalid SPIR-V: %s", diagnostic_text(diagnostic));
    }
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return valid;
}

bool spirv_assemble(const char *text, uint32_t version, Words *spirv, Error *error) {
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    bool ok = spvTextToBinary(context, text, strlen(text), &binary, &diagnostic) == SPV_SUCCESS;
    *spirv = (Words){0};
    if (ok) {
        VEC_RESERVE(spirv, HEADER_WORDS);
        VEC_APPEND(spirv, binary->code, binary->wordCount);
        spirv->items[1] = version;
    } else {
        spv_position_t place = diagnostic ? diagnostic->position : (spv_position_t){0};
        error_set(error, ERROR_INPUT, "%zu:%zu: %s", place.line + 1, place.column + 1,
                  diagnostic_text(diagnostic));
    }
    spvBinaryDestroy(binary);
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return ok;
}

static char *disassemble(const Words *spirv, uint32_t options, Error *error) {
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spv_text text = NULL;
    spv_diagnostic diagnostic = NULL;
    char *result = NULL;
    options |= SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    if (spvBinaryToText(context, spirv->items, spirv->count, options, &text, &diagnostic) ==
        SPV_SUCCESS) {
        result = text_copy(text->str);
    } else {
        error_set(error, ERROR_INPUT, "not SPIR-V: %s", diagnostic_text(diagnostic));
    }
    spvTextDestroy(text);
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return result;
}

char *spirv_disassemble(const Words *spirv, Error *error) {
    return disassemble(spirv, SPV_BINARY_TO_TEXT_OPTION_INDENT, error);
}

// An instruction ends at the first newline outside a string.
static size_t instruction_length(const char *text) {
    bool quoted = false;
    size_t length = 0;
    for (; text[length] && (quoted || text[length] != '\n'); length++) {
        if (text[length] == '\\' && text[length + 1]) {
            length++;
        } else if (text[length] == '"') {
            quoted = !quoted;
        }
    }
    return length;
}

char *spirv_instruction_text(const Words *spirv, uint32_t position) {
    Error error;
    char *text = disassemble(spirv, SPV_BINARY_TO_TEXT_OPTION_NO_HEADER, &error);
    if (!text) {
        return NULL;
    }
    const char *line = text;
    for (uint32_t i = 0; i < position && *line; i++) {
        line += instruction_length(line);
        line += *line != 0;
    }
    char *result = *line ? text_format("%.*s", (int)instruction_length(line), line) : NULL;
    free(text);
    return result;
}

const char *spirv_op_name(SpvOp op) {
    return spvOpcodeString((uint32_t)op);
}

const char *spirv_tools_version(void) {
    return spvSoftwareVersionString();
}
