#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 2, std430) buffer Block
{
    float data[];
} buffer2;

void main()
{
    buffer2.data[gl_LocalInvocationIndex] = subgroupAdd((gl_LocalInvocationIndex > 1u) ? uintBitsToFloat(0x7f800000u /* inf */) : 0.0);
}

