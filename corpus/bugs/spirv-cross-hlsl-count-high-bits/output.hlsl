RWByteAddressBuffer buffer1 : register(u1, space0);

static uint gl_LocalInvocationIndex;
struct SPIRV_Cross_Input
{
    uint gl_LocalInvocationIndex : SV_GroupIndex;
};

void comp_main()
{
    buffer1.Store(gl_LocalInvocationIndex * 4 + 0, countbits(uint4(1u, 1u, 1u, 1u).x) + countbits(uint4(1u, 1u, 1u, 1u).y) + countbits(uint4(1u, 1u, 1u, 1u).z) + countbits(uint4(1u, 1u, 1u, 1u).w));
}

[numthreads(2, 1, 1)]
void main(SPIRV_Cross_Input stage_input)
{
    gl_LocalInvocationIndex = stage_input.gl_LocalInvocationIndex;
    comp_main();
}
