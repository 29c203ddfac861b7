#version 450
#extension GL_AMD_shader_ballot : require
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uvec2 data[];
} buffer1;

void main()
{
    buffer1.data[gl_LocalInvocationIndex] = swizzleInvocationsAMD(uvec2(0u), uvec4(1u, 0u, 3u, 2u));
}

