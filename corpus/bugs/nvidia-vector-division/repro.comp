#version 450
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#if defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_gpu_shader_int64 : require
#else
#error No extension available for 64-bit integers.
#endif
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 2, std430) buffer Block
{
    i64vec2 data[];
} buffer2;

layout(set = 0, binding = 0, std430) buffer buffer0
{
    i64vec2 data[];
} buffer0_1;

void main()
{
    buffer0_1.data[0u] = (buffer2.data[0u] / i64vec2(5l)) - i64vec2(1l);
}

