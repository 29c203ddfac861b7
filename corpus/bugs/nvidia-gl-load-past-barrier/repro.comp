#version 450
layout(local_size_x = 33, local_size_y = 1, local_size_z = 1) in;

layout(binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

layout(binding = 1, std430) buffer Block_2
{
    uint data[];
} buffer1;

layout(binding = 2, std430) buffer Block_3
{
    uint data[];
} buffer2;

shared uint shared_memory[64];

void main()
{
    int phi = 1;
    for (;;)
    {
        uint load = buffer1.data[gl_LocalInvocationIndex];
        shared_memory[gl_LocalInvocationIndex] = uint(phi);
        barrier();
        uint load_2 = shared_memory[0u];
        barrier();
        if (load != 0u)
        {
            buffer0.data[gl_LocalInvocationIndex] *= 33u;
            buffer2.data[gl_LocalInvocationIndex] = 0u;
        }
        buffer0.data[gl_LocalInvocationIndex] += load_2;
        int isub = phi - 1;
        if (isub < 0)
        {
            break;
        }
        else
        {
            phi = isub;
            continue;
        }
    }
}

