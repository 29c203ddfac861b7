#version 450
#extension GL_KHR_shader_subgroup_vote : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    float data[];
} buffer1;

layout(set = 0, binding = 2, std430) buffer Block_2
{
    uint data[];
} buffer2;

void main()
{
    buffer2.data[gl_LocalInvocationIndex] = uint(subgroupAllEqual(buffer1.data[gl_LocalInvocationIndex]));
}

