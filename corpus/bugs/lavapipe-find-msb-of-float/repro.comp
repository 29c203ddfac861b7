#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    float data[];
} buffer1;

layout(set = 0, binding = 0, std430) buffer buffer0
{
    uint data[];
} buffer0_1;

void main()
{
    buffer0_1.data[0u] = uint(findMSB(int(uint(int(buffer1.data[0u])))));
}

