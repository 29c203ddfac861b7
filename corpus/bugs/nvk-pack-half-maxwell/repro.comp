#version 450
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

void main()
{
    buffer1.data[gl_LocalInvocationIndex] = packHalf2x16(vec2(ivec2(uvec2(gl_LocalInvocationIndex, 1u))));
}

