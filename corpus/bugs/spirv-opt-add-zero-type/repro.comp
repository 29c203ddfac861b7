#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 3, std430) buffer Block
{
    uint data[];
} buffer3;

void main()
{
    uint atomic_xor = atomicXor(buffer3.data[0u], 0u + uint(int(gl_LocalInvocationIndex)));
}

