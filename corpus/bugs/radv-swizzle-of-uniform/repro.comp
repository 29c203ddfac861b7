#version 450
#extension GL_AMD_shader_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Out
{
    uint results[];
} buffer0;

layout(set = 0, binding = 1, std430) readonly buffer In
{
    uint value;
} buffer1;

void main()
{
    if (gl_LocalInvocationIndex == 0u)
    {
        buffer0.results[0] = swizzleInvocationsMaskedAMD(buffer1.value, uvec3(24u, 0u, 1u));
    }
}

