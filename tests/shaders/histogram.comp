// Atomics in shared memory and in a buffer, over several workgroups.
#version 450
layout(local_size_x = 8, local_size_y = 4) in;
layout(binding = 0) buffer Out { uint bins[8]; int least; uint most; };
layout(set = 1, binding = 3) readonly buffer In { uint values[]; };
shared uint local[8];
void main() {
    uint id = gl_LocalInvocationIndex;
    uint value = values[(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * 32u + id];
    if (id < 8u) local[id] = 0u;
    barrier();
    atomicAdd(local[value % 8u], 1u);
    atomicMin(least, 5 - int(value));
    atomicMax(most, value);
    barrier();
    if (id < 8u) atomicAdd(bins[id], local[id]);
}
