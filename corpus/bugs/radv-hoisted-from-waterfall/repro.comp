#version 450
#extension GL_EXT_maximal_reconvergence : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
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
    uint m = buffer0.results[i] + (i * 2u);
    uint value;
    for (;;)
    {
        if (subgroupElect())
        {
            value = uint(subgroupInverseBallot(uvec4(m, 0u, 0u, 0u)));
            buffer0.results[2u + i] = 1u;
            break;
        }
        continue;
    }
    buffer0.results[i] = value;
}

