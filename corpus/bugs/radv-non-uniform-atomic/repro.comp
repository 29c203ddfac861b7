#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 3, std430) buffer Block
{
    uint data[];
} buffer3[2];

layout(set = 0, binding = 0, std430) buffer Block_2
{
    uint data[];
} buffer0;

void main()
{
    uint atomic_or = atomicOr(buffer3[nonuniformEXT(buffer0.data[gl_LocalInvocationIndex])].data[0u], 1u);
}

