// The same sum, for 32 lanes only.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 64) in;
layout(binding = 0) writeonly buffer Out { uint total; };
layout(binding = 1) readonly buffer In { uint values[]; };
shared uint partial[2];
void main() {
    uint id = gl_LocalInvocationIndex;
    uint sum = subgroupAdd(values[id]);
    if (id % 32u == 0u) partial[id / 32u] = sum;
    barrier();
    if (id == 0u) total = partial[0] + partial[1];
}
