#version 450
#extension GL_AMD_shader_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uvec4 data[];
} buffer0;

void main()
{
    buffer0.data[gl_LocalInvocationIndex] = writeInvocationAMD(uvec4(1u), uvec4(4294942742u, 4294942742u, 4294942742u, 27501u), 0u);
}

