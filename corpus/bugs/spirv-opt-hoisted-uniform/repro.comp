#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 4, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer _4_5
{
    uint _m0[];
} _5;

void main()
{
    for (uint _22 = 0u; _22 < 2u; _22++)
    {
        if (gl_LocalInvocationIndex == _22)
        {
            if (gl_LocalInvocationIndex == 0u)
            {
                _5._m0[4u] = 1u;
            }
        }
        _5._m0[gl_LocalInvocationIndex] = subgroupAdd(1u);
    }
}

