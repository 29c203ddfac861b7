#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 3, std140) uniform Block
{
    uvec4 _m0[8];
} buffer3;

layout(set = 0, binding = 0, std430) buffer Block_2
{
    uvec4 data[];
} buffer0;

layout(set = 0, binding = 1, std430) buffer Block_3
{
    uvec4 data[];
} buffer1;

void main()
{
    uint iadd = 1u + gl_LocalInvocationIndex;
    while (!(iadd != 0u))
    {
        for (;;)
        {
            buffer1.data[0u] = buffer3._m0[0u];
            if (gl_LocalInvocationIndex == 0u)
            {
            }
            else
            {
                break;
            }
        }
        buffer0.data[0u] = uvec4(1u);
    }
}

