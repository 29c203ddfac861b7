#version 450
#extension GL_EXT_demote_to_helper_invocation : require

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

layout(set = 0, binding = 3, std140) uniform Block_2
{
    uvec4 _m0[8];
} buffer3;

layout(set = 0, binding = 1, std430) buffer Block_3
{
    uvec4 data[];
} buffer1;

void main()
{
    uint convert_fto_u = uint(dot(gl_FragCoord, vec4(1.0, 4.0, 0.0, -2.0)));
    bool is_helper_invocation_ext = helperInvocationEXT();
    if (is_helper_invocation_ext)
    {
        return;
    }
    for (;;)
    {
        buffer0.data[convert_fto_u] = 0u;
        if (convert_fto_u != 0u)
        {
            break;
        }
        buffer1.data[0u] = buffer3._m0[0u];
        continue;
    }
    buffer0.data[convert_fto_u] = 0u;
}

