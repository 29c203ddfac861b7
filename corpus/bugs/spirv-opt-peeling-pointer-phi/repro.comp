#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer _7_9
{
    uint _m0[];
} _9;

void main()
{
    for (;;)
    {
        _9._m0[0u] = 0u;
        if (false)
        {
        }
        else
        {
            break;
        }
    }
    _9._m0[0u] = 0u;
}

