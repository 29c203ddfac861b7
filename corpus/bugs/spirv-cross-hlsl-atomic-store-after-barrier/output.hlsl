globallycoherent RWByteAddressBuffer buffer4 : register(u4, space0);
RWByteAddressBuffer buffer0 : register(u0, space0);

void comp_main()
{
    uint load = buffer0.Load(0);
    AllMemoryBarrierWithGroupSync();
    buffer4.InterlockedExchange(0, load, _324);
}

[numthreads(1, 1, 1)]
void main()
{
    comp_main();
}
