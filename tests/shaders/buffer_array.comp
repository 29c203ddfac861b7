// An array of buffers, a block without a binding, and a runtime array's length.
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Part { uint words[]; } parts[3];
buffer Totals { uint totals[4]; uint size; };
void main() {
    uint id = gl_LocalInvocationIndex;
    uint sum = 0u;
    for (int i = 0; i < 3; i++) sum += parts[i].words[id];
    totals[id] = sum;
    if (id == 0u) size = uint(parts[1].words.length());
}
