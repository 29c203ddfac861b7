#version 450
#extension GL_EXT_maximal_reconvergence : require
#extension GL_KHR_shader_subgroup_clustered : require
layout(local_size_x = 32, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main() [[maximally_reconverges]]
{
    uint phi = 0u;
    for (;;)
    {
        if (phi >= gl_LocalInvocationIndex)
        {
            buffer0.data[gl_LocalInvocationIndex] = subgroupClusteredAnd(gl_LocalInvocationIndex, 2u);
            break;
        }
        phi++;
        continue;
    }
}

