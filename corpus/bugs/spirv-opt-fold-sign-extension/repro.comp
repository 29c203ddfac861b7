#version 450
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 2, std430) buffer Block
{
    int data[];
} buffer2;

void main()
{
    int sconvert = int(int8_t(uint8_t(129)));
    buffer2.data[0u] = sconvert;
}

