#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

void main()
{
    while (!false)
    {
        break;
    }
    if (gl_LocalInvocationIndex != 0u)
    {
        buffer1.data[0u] = subgroupAdd(1u);
    }
}

