#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer _95_97
{
    int _m0[];
} _97;

void main()
{
    for (int _75 = 0; _75 < 2; )
    {
        _97._m0[0u] = 1;
        _75++;
        continue;
    }
    for (int _93 = 0; _93 < 2; _93++)
    {
        if (true)
        {
            return;
        }
    }
}

