#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(binding = 0, std430) buffer Block
{
    uint data[];
} buffer3;

void main()
{
    buffer3.data[0u] = 0u + uvec2(buffer3.data[0u])[buffer3.data[0u]];
}

