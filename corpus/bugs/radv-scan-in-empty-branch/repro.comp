#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main()
{
    uint phi_2;
    if (gl_LocalInvocationIndex > 0u)
    {
        buffer0.data[gl_LocalInvocationIndex] = 0u;
        phi_2 = 0u;
    }
    else
    {
        uint phi;
        if (gl_LocalInvocationIndex != 0u)
        {
            phi = uint(subgroupExclusiveMax(int(0u)));
        }
        else
        {
            phi = 0u;
        }
        phi_2 = phi;
    }
    buffer0.data[gl_LocalInvocationIndex] = phi_2;
}

