#version 450
#extension GL_AMD_shader_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 2, std430) buffer Block
{
    uint data[];
} buffer2;

layout(set = 0, binding = 0, std430) buffer Block_2
{
    uint data[];
} buffer0;

void main()
{
    uint phi;
    if (gl_LocalInvocationIndex == 0u)
    {
        phi = writeInvocationAMD(buffer0.data[gl_LocalInvocationIndex], 0u, 1u);
    }
    else
    {
        phi = buffer0.data[gl_LocalInvocationIndex];
    }
    buffer2.data[gl_LocalInvocationIndex] = phi;
}

