#version 450
#extension GL_AMD_shader_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uvec3 data[];
} buffer0;

layout(set = 0, binding = 2, std430) buffer Block_2
{
    uvec3 data[];
} buffer2;

void main()
{
    buffer0.data[gl_LocalInvocationIndex] = writeInvocationAMD(buffer2.data[0u], uvec3(7u, 8u, 9u), 0u);
}

