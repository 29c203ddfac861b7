#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 33, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 4, std430) buffer Block
{
    uint data[];
} buffer4;

void main()
{
    buffer4.data[gl_LocalInvocationIndex] = subgroupBallotFindLSB(uvec4(0u, gl_LocalInvocationIndex, 0u, 0u));
}

