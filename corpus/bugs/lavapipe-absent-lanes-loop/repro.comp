#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

layout(set = 0, binding = 2, std430) buffer Block_2
{
    uint data[];
} buffer2;

void main()
{
    for (;;)
    {
        if (buffer2.data[0u] != 0u)
        {
            break;
        }
        continue;
    }
    for (;;)
    {
        uint load_2 = buffer0.data[gl_LocalInvocationIndex];
        buffer0.data[gl_LocalInvocationIndex] = load_2 + 1u;
        if (load_2 < 1u)
        {
        }
        else
        {
            break;
        }
    }
}

