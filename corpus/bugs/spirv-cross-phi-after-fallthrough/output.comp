#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    int data[];
} buffer1;

void main()
{
    switch (0u)
    {
        default:
        {
        }
        case 0u:
        {
            int phi;
            if (!false)
            {
                phi = 0;
                break;
            }
            phi = 0;
            break;
        }
    }
    buffer1.data[0u] = int phi;
    return;
}

