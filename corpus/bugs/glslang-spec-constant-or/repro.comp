#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(constant_id = 1) const uint spec_constant = 2u;
const uint _192 = uint(int(spec_constant) >> int(29u));

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

void main()
{
    buffer1.data[gl_LocalInvocationIndex] = (false || ((_192 <= 0u) || false)) ? 0u : 0u;
}

