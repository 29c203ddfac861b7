#version 450
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 8) in;
layout(binding = 0) buffer Data { uint data[]; };
void main() {
    uint id = gl_LocalInvocationIndex;
    if (id % 2u == 1u)
        data[id] = subgroupShuffleXor(id, 1u);
}
