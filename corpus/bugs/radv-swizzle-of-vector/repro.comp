#version 450
#extension GL_AMD_shader_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 2, std430) buffer Block
{
    uvec2 data[];
} buffer2;

void main()
{
    buffer2.data[gl_LocalInvocationIndex] = swizzleInvocationsAMD(uvec2(0u, gl_LocalInvocationIndex), uvec4(1u, 2u, 3u, 0u));
}

