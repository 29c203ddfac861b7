#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer _5_6
{
    uint _m0[];
} _6;

void _24(bool condition)
{
    for (uint _28 = 0u; _28 < 2u; _28++)
    {
        if (condition)
        {
            _6._m0[4u] = 1u;
        }
        _6._m0[gl_LocalInvocationIndex] = subgroupAdd(1u);
    }
}

void main()
{
    _24(gl_LocalInvocationIndex == 0u);
}

