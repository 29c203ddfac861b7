#version 450
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 2, std430) buffer Block
{
    uint data[];
} buffer2;

layout(set = 0, binding = 1, std430) buffer Block_2
{
    uint data[];
} buffer1;

void main()
{
    uint phi;
    phi = 0u;
    uint load;
    for (;;)
    {
        load = buffer2.data[gl_LocalInvocationIndex];
        if (phi >= gl_LocalInvocationIndex)
        {
            break;
        }
        else
        {
            phi = gl_LocalInvocationIndex;
        }
    }
    buffer1.data[gl_LocalInvocationIndex] = load;
}

