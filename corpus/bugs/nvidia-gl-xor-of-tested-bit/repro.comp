#version 450
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main()
{
    uint bitwise_and = gl_LocalInvocationIndex & 1u;
    if (bitwise_and == 0u)
    {
        buffer0.data[0u] = bitwise_and ^ 4294967295u;
    }
}

