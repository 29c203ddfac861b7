#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer _7_9
{
    uint _m0[];
} _9;

layout(push_constant, std430) uniform _210_212
{
    uint _m0;
    uint _m1;
    uint _m2;
    uint _m3;
} _212;

void main()
{
    uint _215;
    if (true)
    {
        return;
    }
    else
    {
        for (;;)
        {
            if (false)
            {
                _215 = _212._m0;
                if (false)
                {
                    continue;
                }
                else
                {
                    break;
                }
            }
            else
            {
                _215 = _212._m0;
                if (false)
                {
                    continue;
                }
                else
                {
                    break;
                }
            }
        }
    }
    _9._m0[0u] = _215;
}

