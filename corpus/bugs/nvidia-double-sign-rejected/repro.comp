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
    uint load = buffer2.data[0u];
    if (load == 0u)
    {
        buffer0.data[0u] = uint(float(double(float(gl_LocalInvocationIndex))) == 0.0);
    }
    else
    {
        buffer0.data[gl_LocalInvocationIndex] = uint(int(sign(double(int((load & 15u) - 7u)))));
    }
}

