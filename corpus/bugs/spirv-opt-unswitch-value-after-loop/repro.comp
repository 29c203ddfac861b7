#version 450
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer _5_6
{
    uint _m0[];
} _6;

void main()
{
    bool condition;
    for (;;)
    {
        uint _22 = subgroupBroadcastFirst(gl_LocalInvocationIndex);
        condition = _22 == 0u;
        if (_22 == gl_LocalInvocationIndex)
        {
            break;
        }
        else
        {
        }
    }
    for (uint _26 = 0u; _26 < 2u; _26++)
    {
        if (condition)
        {
            _6._m0[4u] = 1u;
        }
        _6._m0[gl_LocalInvocationIndex] = subgroupAdd(1u);
    }
}

