#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

uint helper(uint parameter)
{
    return parameter;
}

void main()
{
    uint local = 1u;
    local = 0u;
    buffer0.data[gl_LocalInvocationIndex] = helper(local + 0u);
}

