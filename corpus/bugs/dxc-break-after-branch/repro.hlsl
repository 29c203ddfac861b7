static const uint3 gl_WorkGroupSize = uint3(4u, 1u, 1u);

RWByteAddressBuffer buffer0 : register(u0, space0);

static uint gl_LocalInvocationIndex;
struct SPIRV_Cross_Input
{
    uint gl_LocalInvocationIndex : SV_GroupIndex;
};

void comp_main()
{
    uint i = gl_LocalInvocationIndex;
    for (;;)
    {
        if (WaveReadLaneFirst(i) == i)
        {
            buffer0.Store<uint>(i * 4 + 0, WaveActiveSum(1u));
            if (i == 1u)
            {
                buffer0.Store<uint>(16, 1u);
            }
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
