#version 450
#extension GL_KHR_shader_subgroup_shuffle_relative : require
layout(local_size_x = 6, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uvec2 data[];
} buffer1;

layout(set = 0, binding = 2, std430) buffer Block_2
{
    uint data[];
} buffer2;

void main()
{
    uint phi = 0u;
    for (;;)
    {
        if (buffer2.data[gl_LocalInvocationIndex] == phi)
        {
            buffer1.data[gl_LocalInvocationIndex] = uvec2(0u, subgroupShuffleDown(phi, 1u));
            break;
        }
        phi++;
        continue;
    }
}

