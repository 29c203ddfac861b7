#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main()
{
    uint phi_2;
    phi_2 = 0u;
    for (uint phi = 0u; phi < gl_LocalInvocationIndex; phi = gl_LocalInvocationIndex, phi_2 = subgroupAdd(1u))
    {
    }
    buffer0.data[gl_LocalInvocationIndex] = phi_2;
}

