RWByteAddressBuffer buffer1 : register(u1, space0);

static float4 gl_FragCoord;
struct SPIRV_Cross_Input
{
    float4 gl_FragCoord : SV_Position;
};

void frag_main()
{
    buffer1.Store(uint(dot(gl_FragCoord, float4(1.0f, 32.0f, 0.0f, -16.0f))) * 4 + 0, WaveGetLaneCount());
}

void main(SPIRV_Cross_Input stage_input)
{
    gl_FragCoord = stage_input.gl_FragCoord;
    gl_FragCoord.w = 1.0 / gl_FragCoord.w;
    frag_main();
}
