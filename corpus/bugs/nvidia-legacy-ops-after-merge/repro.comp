#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_ARB_shader_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main()
{
    uint phi;
    if (gl_LocalInvocationIndex != 0u)
    {
        phi = subgroupAdd(0u);
    }
    else
    {
        phi = 0u;
    }
    buffer0.data[gl_LocalInvocationIndex] = phi + (readFirstInvocationARB(gl_LocalInvocationIndex) + subgroupMin(0u));
}

