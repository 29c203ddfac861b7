#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

struct Block
{
    uint _m0;
    uint _m1;
};

layout(set = 0, binding = 0, std430) buffer Block_2
{
    uint data[];
} buffer0;

void main()
{
    Block iadd_carry;
    iadd_carry._m0 = uaddCarry(0u, 0u, iadd_carry._m1);
    buffer0.data[0u] = iadd_carry._m1;
}

