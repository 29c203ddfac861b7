#version 450
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 10, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

void main()
{
    for (uint phi = 0u; phi < gl_LocalInvocationIndex; )
    {
        subgroupBarrier();
        phi++;
        continue;
    }
    buffer1.data[gl_LocalInvocationIndex] = 1u;
}

