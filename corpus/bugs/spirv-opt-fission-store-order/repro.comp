#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 4, std430) buffer Block
{
    uint data[];
} buffer4;

void main()
{
    uint phi;
    phi = 0u;
    for (;;)
    {
        buffer4.data[0u] = 0u;
        if (phi != 0u)
        {
            break;
        }
        else
        {
            buffer4.data[0u] = 1u;
            phi = 1u;
            continue;
        }
    }
}

