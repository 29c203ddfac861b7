static const uint3 gl_WorkGroupSize = uint3(4u, 1u, 1u);

RWByteAddressBuffer buffer0 : register(u0, space0);

static uint gl_LocalInvocationIndex;
struct SPIRV_Cross_Input
{
    uint gl_LocalInvocationIndex : SV_GroupIndex;
};

uint first(uint x)
{
    return WaveReadLaneFirst(x);
}

uint sum()
{
    return WaveActiveSum(1u);
}

void comp_main()
{
    uint i = gl_LocalInvocationIndex;
    for (;;)
    {
        uint param = i;
        if (first(param) == i)
        {
            buffer0.Store<uint>(i * 4 + 0, sum());
            break;
        }
        continue;
    }
}

[numthreads(4, 1, 1)]
void main(SPIRV_Cross_Input stage_input)
{
    gl_LocalInvocationIndex = stage_input.gl_LocalInvocationIndex;
    comp_main();
}
