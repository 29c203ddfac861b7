#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

void main()
{
    bool inot_equal = gl_LocalInvocationIndex != 0u;
    bool phi = inot_equal;
    for (;;)
    {
        if (true)
        {
            break;
        }
        phi = inot_equal;
        continue;
    }
}

