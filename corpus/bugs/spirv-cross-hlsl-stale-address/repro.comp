#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

layout(set = 0, binding = 2, std430) buffer Block_2
{
    uint data[];
} buffer2;

uint global;

void main()
{
    global = 1u;
    uint load = global;
    global = 0u;
    buffer2.data[0u] = buffer1.data[load];
}

