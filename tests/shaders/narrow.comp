// 8-, 16- and 64-bit members in the scalar block layout.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 2) in;
struct Record { uint8_t tag; int16_t delta; float16_t weight; int64_t total; double mean; };
layout(binding = 0, scalar) buffer Records { Record records[]; };
void main() {
    uint id = gl_LocalInvocationIndex;
    records[id].total += int64_t(records[id].delta) * int64_t(records[id].tag);
    records[id].mean = double(records[id].weight) * 2.0;
    records[id].tag++;
}
