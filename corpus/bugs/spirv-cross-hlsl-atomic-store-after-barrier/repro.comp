#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 4, std430) coherent buffer Block
{
    uint data[];
} buffer4;

layout(set = 0, binding = 0, std430) buffer Block_2
{
    uint data[];
} buffer0;

void main()
{
    uint load = buffer0.data[0u];
    groupMemoryBarrier();
    barrier();
    atomicExchange(buffer4.data[0u], load);
}

