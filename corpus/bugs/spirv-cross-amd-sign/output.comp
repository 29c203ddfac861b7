#version 450
#extension GL_AMD_shader_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

void main()
{
    buffer1.data[gl_LocalInvocationIndex] = minInvocationsNonUniformAMD(0u - gl_LocalInvocationIndex);
}

