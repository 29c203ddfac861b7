#version 450
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(buffer_reference) buffer R;
layout(buffer_reference, buffer_reference_align = 4, std430) buffer R
{
    uint d[];
};

layout(set = 0, binding = 2, std430) buffer Block
{
    uint data[];
} buffer2;

layout(push_constant, std430) uniform P
{
    R q;
    uint n;
} push_constants;

void main()
{
    for (uint phi = 0u; phi < push_constants.n; )
    {
        buffer2.data[gl_LocalInvocationIndex] = push_constants.q.d[(1u - phi) >> uint(1)];
        phi++;
        continue;
    }
}

