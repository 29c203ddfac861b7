#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main()
{
    uint _43 = subgroupBroadcastFirst(gl_LocalInvocationIndex);
    buffer0.data[gl_LocalInvocationIndex] = (gl_LocalInvocationIndex == 0u) ? 0u : _43;
}

