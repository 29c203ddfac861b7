#version 450
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

struct Block
{
    float _m0;
    uint _m1;
    float _m2;
};

layout(set = 0, binding = 0, std430) buffer buffer0
{
    float data[];
} buffer0_1;

void main()
{
    Block phi;
    if (gl_LocalInvocationIndex != 0u)
    {
        float ext_inst = min(1.0, 1.0);
        Block composite_insert = Block(0.0, 0u, 0.0);
        composite_insert._m2 = ext_inst;
        phi = composite_insert;
    }
    else
    {
        phi = Block(0.0, 0u, 0.0);
    }
    buffer0_1.data[gl_LocalInvocationIndex] = phi._m2;
}

