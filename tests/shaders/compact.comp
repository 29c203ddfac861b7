// Appends the odd values, in an order that atomics choose.
#version 450
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Count { uint count; };
layout(binding = 1) readonly buffer In { uint values[]; };
layout(binding = 2) writeonly buffer Out { uint kept[]; };
void main() {
    uint value = values[gl_GlobalInvocationID.x];
    uvec4 odd = subgroupBallot(value % 2u == 1u);
    uint base = 0u;
    if (subgroupElect()) base = atomicAdd(count, subgroupBallotBitCount(odd));
    base = subgroupBroadcastFirst(base);
    if (value % 2u == 1u) kept[base + subgroupBallotExclusiveBitCount(odd)] = value;
}
