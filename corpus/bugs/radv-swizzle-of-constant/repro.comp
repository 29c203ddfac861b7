#version 450
#extension GL_AMD_shader_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main()
{
    if (gl_LocalInvocationIndex != 0u)
    {
        buffer0.data[0u] = swizzleInvocationsMaskedAMD(1u, uvec3(1u));
    }
}

