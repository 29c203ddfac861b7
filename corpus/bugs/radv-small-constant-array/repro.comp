#version 450
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#if defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_gpu_shader_int64 : require
#else
#error No extension available for 64-bit integers.
#endif
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

const int64_t constant_composite[4] = int64_t[](0l, 2l, 1l, -1l);

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

layout(set = 0, binding = 0, std430) buffer Block_2
{
    int64_t data[];
} buffer0;

void main()
{
    buffer0.data[gl_LocalInvocationIndex] = constant_composite[buffer1.data[1u]];
}

