#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main()
{
    uint phi;
    if (0u > gl_LocalInvocationIndex)
    {
        phi = 0u;
        uint phi_2;
        for (;;)
        {
            phi_2 = 0u;
            for (;;)
            {
                buffer0.data[0u] = 0u;
                buffer0.data[0u] = 0u;
                uint iadd = phi_2 + 1u;
                if (iadd < 1u)
                {
                    phi_2 = iadd;
                    continue;
                }
                else
                {
                    break;
                }
            }
            uint iadd_2 = phi + 1u;
            if (iadd_2 < 1u)
            {
                phi = iadd_2;
                continue;
            }
            else
            {
                break;
            }
        }
        return;
    }
}

