#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { uint data[]; };
shared uint tile[64];
void main() {
    uint id = gl_LocalInvocationIndex;
    tile[id] = data[id];
    data[id] = tile[63u - id];
}
