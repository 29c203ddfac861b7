#version 450
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 3, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) readonly buffer Block
{
    uint data[];
} buffer1;

layout(set = 0, binding = 2, std430) buffer Block_2
{
    uint data[];
} buffer2;

void main()
{
    buffer2.data[gl_LocalInvocationIndex] = uint(max(int8_t(0), (-int8_t(buffer1.data[gl_LocalInvocationIndex + 80u]))));
}

