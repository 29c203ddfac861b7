// Registers u0, t0 and b0, which all become binding 0.
#include "scan.hlsli"
#include "scan.hlsli"

struct Item { uint value; float unused[2]; };
StructuredBuffer<Item> items : register(t0);
RWBuffer<uint> sums : register(u0);
RWByteAddressBuffer total : register(u1);
cbuffer Settings : register(b0) { uint bias; };
groupshared uint last;

void put(RWBuffer<uint> target, uint index, uint value) { target[index] = value; }

[numthreads(4, 1, 1)]
void CSMain(uint id : SV_GroupIndex) {
    uint sum = scan(items[id].value) + bias;
    put(sums, id, sum);
    if (id == 3) last = sum;
    GroupMemoryBarrierWithGroupSync();
    total.InterlockedAdd(0, last + WavePrefixCountBits(true));
}
