#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
void main() {
    uint id = gl_LocalInvocationIndex;
    data[id * STRIDE] = 100u / (data[id * STRIDE] - 5u);
}
