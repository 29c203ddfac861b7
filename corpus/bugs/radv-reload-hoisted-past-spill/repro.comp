#version 450
#extension GL_EXT_subgroup_uniform_control_flow : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#if defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_gpu_shader_int64 : require
#else
#error No extension available for 64-bit integers.
#endif
layout(local_size_x = 64, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) readonly buffer Block
{
    uint data[];
} buffer1;

layout(set = 0, binding = 4, std430) buffer Block_2
{
    uint data[];
} buffer4;

layout(set = 0, binding = 5, std430) buffer Block_3
{
    u64vec4 data[];
} buffer5;

layout(set = 0, binding = 6, std430) buffer Block_4
{
    uint data[];
} buffer6;

layout(set = 0, binding = 0, std430) buffer Block_5
{
    uint data[];
} buffer0;

void main() [[subgroup_uniform_control_flow]]
{
    uint load = buffer1.data[8u];
    u64vec4 uconvert = u64vec4(uvec4(load) * uvec4(779587841u, 2616624339u, 1478174765u, 2512246509u));
    u64vec4 iadd = uconvert + u64vec4(2339287613985293354ul, 8186075745264868666ul, 7535901787896749974ul, 16915822725412063050ul);
    u64vec4 bitwise_xor = u64vec4(2513524263032882088ul, 14528424195514336468ul, 14592518661435459032ul, 18045876972656106568ul) ^ iadd;
    u64vec4 iadd_2 = bitwise_xor + u64vec4(1038206089463677040ul, 4722545701382717380ul, 16487136368695355596ul, 14920544407699272616ul);
    uint load_2 = buffer1.data[gl_LocalInvocationIndex];
    u64vec4 uconvert_2 = u64vec4(uvec4(load_2));
    u64vec4 load_3 = buffer5.data[gl_LocalInvocationIndex];
    u64vec4 iadd_6 = uconvert_2 + load_3;
    u64vec4 iadd_7 = iadd_6 + uconvert_2;
    u64vec4 bitwise_xor_9 = iadd_7 ^ iadd_6;
    u64vec4 iadd_8 = bitwise_xor_9 + iadd_6;
    u64vec4 iadd_9 = iadd_8 + iadd_7;
    u64vec4 bitwise_xor_11 = iadd_9 ^ bitwise_xor_9;
    u64vec4 iadd_10 = bitwise_xor_11 + iadd_8;
    u64vec4 bitwise_xor_12 = iadd_10 ^ iadd_9;
    u64vec4 iadd_11 = bitwise_xor_12 + bitwise_xor_11;
    u64vec4 bitwise_xor_13 = iadd_11 ^ iadd_10;
    u64vec4 iadd_12 = bitwise_xor_13 + bitwise_xor_12;
    u64vec4 bitwise_xor_14 = iadd_12 ^ iadd_11;
    u64vec4 iadd_13 = bitwise_xor_14 + bitwise_xor_13;
    u64vec4 bitwise_xor_15 = iadd_13 ^ iadd_12;
    u64vec4 iadd_14 = bitwise_xor_15 + bitwise_xor_14;
    u64vec4 bitwise_xor_16 = iadd_14 ^ iadd_13;
    u64vec4 iadd_15 = bitwise_xor_16 + bitwise_xor_15;
    u64vec4 bitwise_xor_17 = iadd_15 ^ iadd_14;
    u64vec4 iadd_16 = bitwise_xor_17 + bitwise_xor_16;
    u64vec4 bitwise_xor_18 = iadd_16 ^ iadd_15;
    u64vec4 iadd_17 = bitwise_xor_18 + bitwise_xor_17;
    u64vec4 bitwise_xor_19 = iadd_17 ^ iadd_16;
    u64vec4 iadd_18 = bitwise_xor_19 + bitwise_xor_18;
    u64vec4 bitwise_xor_20 = iadd_18 ^ iadd_17;
    u64vec4 iadd_19 = bitwise_xor_20 + bitwise_xor_19;
    u64vec4 bitwise_xor_21 = iadd_19 ^ iadd_18;
    u64vec4 iadd_20 = bitwise_xor_21 + bitwise_xor_20;
    u64vec4 bitwise_xor_22 = iadd_20 ^ iadd_19;
    uvec4 uconvert_3;
    for (;;)
    {
        buffer0.data[gl_LocalInvocationIndex] = 0u;
        u64vec4 bitwise_xor_24 = (iadd_2 ^ uconvert_2) ^ load_3;
        uconvert_3 = uvec4(((bitwise_xor_24 >> u64vec4(32ul)) * u64vec4(33ul)) + bitwise_xor_24);
        if (0u == buffer4.data[gl_LocalInvocationIndex])
        {
            break;
        }
        continue;
    }
    uvec4 uconvert_5 = uvec4(((((((((bitwise_xor ^ iadd_2) + bitwise_xor) ^ (iadd_2 ^ u64vec4(2513524263032882088ul, 14528424195514336468ul, 14592518661435459032ul, 18045876972656106568ul))) ^ bitwise_xor) ^ u64vec4(1038206089463677040ul, 4722545701382717380ul, 16487136368695355596ul, 14920544407699272616ul)) + iadd) ^ uconvert) ^ u64vec4(2339287613985293354ul, 8186075745264868666ul, 7535901787896749974ul, 16915822725412063050ul)) + uconvert);
    uvec4 uconvert_6 = uvec4((((((((((((((((((((((((((((((((u64vec4(uconvert_3) + (bitwise_xor_22 + bitwise_xor_21)) ^ bitwise_xor_22) + iadd_20) ^ bitwise_xor_21) + iadd_19) ^ bitwise_xor_20) + iadd_18) ^ bitwise_xor_19) + iadd_17) ^ bitwise_xor_18) + iadd_16) ^ bitwise_xor_17) + iadd_15) ^ bitwise_xor_16) + iadd_14) ^ bitwise_xor_15) + iadd_13) ^ bitwise_xor_14) + iadd_12) ^ bitwise_xor_13) + iadd_11) ^ bitwise_xor_12) + iadd_10) ^ bitwise_xor_11) + iadd_9) ^ iadd_8) + bitwise_xor_9) ^ iadd_7) + iadd_6) ^ (iadd_8 ^ iadd_7)) + u64vec4(34714113ul)) >> u64vec4(32ul));
    buffer6.data[gl_LocalInvocationIndex] = (((uconvert_5.x + uconvert_5.y) + uconvert_5.z) + uconvert_5.w) + (((uconvert_6.x + uconvert_6.y) + uconvert_6.z) + uconvert_6.w);
}

