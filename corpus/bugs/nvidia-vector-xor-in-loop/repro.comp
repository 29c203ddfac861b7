#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uvec2 data[];
} buffer0;

layout(set = 0, binding = 1, std430) buffer Block_2
{
    uint data[];
} buffer1;

void main()
{
    uvec2 phi_2;
    phi_2 = uvec2(15u, 2147483647u);
    for (uint phi = 0u; phi < buffer1.data[0u]; )
    {
        uvec2 bitwise_xor = phi_2 ^ uvec2(13u, 4294967295u);
        buffer0.data[gl_LocalInvocationIndex] = bitwise_xor;
        phi = 1u;
        phi_2 = bitwise_xor;
        continue;
    }
}

