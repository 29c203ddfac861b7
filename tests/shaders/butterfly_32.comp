// A sum by shuffles that reach lane 31.
#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data { uint data[]; };
void main() {
    uint sum = data[gl_LocalInvocationIndex];
    for (uint mask = 16u; mask > 0u; mask /= 2u)
        sum += subgroupShuffleXor(sum, mask);
    data[gl_LocalInvocationIndex] = sum;
}
