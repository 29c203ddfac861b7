#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main()
{
    uint local = 1u;
    uint load = local;
    local = 0u;
    buffer0.data[gl_LocalInvocationIndex] = subgroupShuffleXor(gl_LocalInvocationIndex, load);
}

