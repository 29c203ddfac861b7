#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

layout(set = 0, binding = 0, std430) buffer Block_2
{
    uint data[];
} buffer0;

void main()
{
    uint phi;
    phi = 0u;
    uint load;
    for (;;)
    {
        load = buffer1.data[1u];
        uint iadd = phi + 1u;
        if (iadd < gl_LocalInvocationIndex)
        {
            phi = iadd;
        }
        else
        {
            break;
        }
    }
    buffer0.data[gl_LocalInvocationIndex] = load;
}

