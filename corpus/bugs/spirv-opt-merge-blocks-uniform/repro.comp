#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer _4_5
{
    uint _m0[];
} _5;

void main()
{
    bool _21 = gl_LocalInvocationIndex == 0u;
    if (_21)
    {
        bool _6;
        _6 = _21;
    }
    for (uint _26 = 0u; _26 < 2u; _26++)
    {
        if (_21)
        {
            _5._m0[4u] = 1u;
        }
        _5._m0[gl_LocalInvocationIndex] = subgroupAdd(1u);
    }
}

