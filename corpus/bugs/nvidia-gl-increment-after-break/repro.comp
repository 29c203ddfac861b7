#version 450
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(binding = 0, std430) buffer Block
{
    uint data[];
} buffer1;

void main()
{
    bool inot_equal = gl_LocalInvocationIndex != 0u;
    uint phi;
    phi = 0u;
    for (uint phi_2 = 0u; phi_2 < 1u; phi = 1u, phi_2++)
    {
        if (inot_equal)
        {
            break;
        }
    }
    buffer1.data[gl_LocalInvocationIndex] = phi;
}

