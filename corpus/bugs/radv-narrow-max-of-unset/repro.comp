#version 450
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer I
{
    uint u;
} buffer1;

layout(set = 0, binding = 2, std430) buffer Block
{
    uint data[];
} buffer2;

void main()
{
    uint16_t v;
    if (gl_LocalInvocationIndex != 0u)
    {
        v = uint16_t(buffer1.u);
    }
    buffer2.data[gl_LocalInvocationIndex] = uint(max(v, 9us));
}

