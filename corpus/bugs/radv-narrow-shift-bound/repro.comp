#version 450
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

layout(set = 0, binding = 0, std430) buffer Block_2
{
    uint data[];
} buffer0;

void main()
{
    buffer0.data[gl_LocalInvocationIndex] = uint(uint8_t(int8_t(uint8_t(buffer1.data[gl_LocalInvocationIndex])) >> int8_t(uint8_t(4))) & uint8_t(31));
}

