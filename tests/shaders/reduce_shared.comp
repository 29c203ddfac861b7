// A workgroup's sum through shared memory, for any subgroup size.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint SCALE = 1;
layout(binding = 0) writeonly buffer Out { uint sums[]; };
layout(binding = 1) readonly buffer In { uint values[]; };
shared uint partial[gl_WorkGroupSize.x];
void main() {
    uint sum = subgroupAdd(values[gl_GlobalInvocationID.x]);
    if (subgroupElect()) partial[gl_SubgroupID] = sum;
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        uint total = 0u;
        for (uint i = 0u; i < gl_NumSubgroups; i++) total += partial[i];
        sums[gl_WorkGroupID.x] = total * SCALE;
    }
}
