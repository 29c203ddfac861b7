#version 450
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer I
{
    float f;
} buffer1;

layout(set = 0, binding = 2, std430) buffer Block
{
    int data[];
} buffer2;

void main()
{
    float v;
    if (gl_LocalInvocationIndex != 0u)
    {
        v = buffer1.f * 2.0;
    }
    buffer2.data[gl_LocalInvocationIndex] = (v != 2.0) ? 0 : 7;
}

