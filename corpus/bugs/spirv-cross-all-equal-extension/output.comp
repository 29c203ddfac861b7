#version 450
#if defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_gpu_shader_int64 : require
#else
#error No extension available for 64-bit integers.
#endif
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

void main()
{
    buffer1.data[gl_LocalInvocationIndex] = subgroupAllEqual(uint64_t(gl_LocalInvocationIndex)) ? 0u : 0u;
}

