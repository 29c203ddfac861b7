#version 450
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 78, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

layout(set = 0, binding = 1, std430) buffer Block_2
{
    uint data[];
} buffer1;

layout(set = 0, binding = 4, std430) buffer Block_3
{
    uint data[];
} buffer4;

layout(set = 0, binding = 3, std430) buffer Block_4
{
    uint data[];
} buffer3;

void main()
{
    uint bitwise_and = gl_LocalInvocationIndex & 1u;
    bool inot_equal = bitwise_and != 0u;
    if (gl_LocalInvocationIndex == 0u)
    {
        buffer0.data[0u] = buffer4.data[0u];
    }
    uint16_t uconvert = uint16_t(bitwise_and);
    uint phi;
    phi = 0u;
    uint iadd_9;
    for (int phi_2 = 10; phi_2 > 0; phi = iadd_9, phi_2 += (-3))
    {
        bool subgroup_logical_or = subgroupInclusiveOr(inot_equal);
        if (buffer1.data[0u] != 0u)
        {
            uint bitcast = uint(int(1.0 + float(subgroupMax(subgroupBallotBitCount(uvec4(bitwise_and, subgroupBallotInclusiveBitCount(uvec4(1u)), gl_LocalInvocationIndex, gl_SubgroupInvocationID & 1u))))));
            uvec4 uconvert_5 = uvec4(u16vec4(lessThanEqual(i16vec4(u16vec4(subgroupAnd(uvec4(subgroupExclusiveAnd(u16vec4(uvec4(bitcast, 1u, 0u, bitcast))))))), i16vec4(u16vec4(0us, 0us, uconvert - 1us, 0us)))));
            buffer0.data[0u] = 1u + ((((gl_LocalInvocationIndex + bitcast) + gl_LocalInvocationIndex) + uconvert_5.z) + uconvert_5.x);
        }
        uint select_2 = uint(subgroup_logical_or);
        iadd_9 = phi + ((select_2 + buffer3.data[gl_LocalInvocationIndex]) + select_2);
    }
    buffer0.data[gl_LocalInvocationIndex + 528u] = phi;
}

