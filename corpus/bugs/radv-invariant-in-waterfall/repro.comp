#version 450
#extension GL_EXT_maximal_reconvergence : require
#extension GL_KHR_shader_subgroup_basic : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Out
{
    uint results[];
} buffer0;

layout(set = 0, binding = 1, std430) readonly buffer In
{
    uint value;
} buffers[2];

void main() [[maximally_reconverges]]
{
    uint i = gl_LocalInvocationIndex;
    uint value;
    for (;;)
    {
        uint j = gl_WorkGroupID.x;
        if (i == 1u)
        {
            buffer0.results[3] = 1u;
            j = gl_NumWorkGroups.x;
        }
        if (subgroupElect())
        {
            value = buffers[j].value;
            break;
        }
        continue;
    }
    buffer0.results[i] = value;
}

