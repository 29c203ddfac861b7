RWByteAddressBuffer buffer0 : register(u0, space0);

static uint gl_LocalInvocationIndex;
struct SPIRV_Cross_Input
{
    uint gl_LocalInvocationIndex : SV_GroupIndex;
};

void comp_main()
{
    uint local = 1u;
    local = 0u;
    buffer0.Store(gl_LocalInvocationIndex * 4 + 0, WaveReadLaneAt(gl_LocalInvocationIndex, WaveGetLaneIndex() ^ local));
}

[numthreads(2, 1, 1)]
void main(SPIRV_Cross_Input stage_input)
{
    gl_LocalInvocationIndex = stage_input.gl_LocalInvocationIndex;
    comp_main();
}
