#version 450
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer O
{
    uint o[];
} buffer0;

layout(set = 0, binding = 1, std430) buffer I
{
    uint a[];
} buffer1;

void main()
{
    uint v;
    uint unset;
    uint phi = 0u;
    for (;;)
    {
        buffer0.o[gl_LocalInvocationIndex] = phi;
        v = unset;
        if (gl_LocalInvocationIndex == 0u)
        {
            v = buffer1.a[0];
        }
        if (gl_LocalInvocationIndex <= phi)
        {
            break;
        }
        phi = 1u;
        continue;
    }
    buffer0.o[gl_LocalInvocationIndex] = v;
}

