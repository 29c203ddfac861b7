#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { uint data[]; };
void main() {
    uint x = gl_LocalInvocationIndex;
    while (x % 4u != 0u) x += 2u;
    data[gl_LocalInvocationIndex] = x;
}
