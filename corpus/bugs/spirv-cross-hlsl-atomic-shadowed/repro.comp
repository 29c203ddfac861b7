#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 3, std430) buffer Block
{
    uint data[];
} buffer3;

layout(set = 0, binding = 1, std430) buffer Block_2
{
    uint data[];
} buffer1;

void main()
{
    uint atomic_or;
    for (;;)
    {
        atomic_or = atomicOr(buffer3.data[0u], 0u);
        break;
    }
    buffer1.data[0u] = atomic_or;
}

