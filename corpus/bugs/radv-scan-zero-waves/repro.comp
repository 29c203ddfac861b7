#version 450
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#if defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_gpu_shader_int64 : require
#else
#error No extension available for 64-bit integers.
#endif
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 2, std430) buffer Block
{
    u64vec4 data[];
} buffer2;

layout(set = 0, binding = 3, std430) buffer Block_2
{
    u64vec4 data[];
} buffer3;

layout(set = 0, binding = 4, std430) buffer Block_3
{
    u64vec4 data[];
} buffer4;

layout(set = 0, binding = 1, std430) buffer Block_4
{
    uint data[];
} buffer1;

void main()
{
    uint64_t uconvert = uint64_t(gl_LocalInvocationIndex);
    u64vec4 iadd = u64vec4(2978909120ul, 2905868672ul, 1773452992ul, 3058006464ul) + buffer4.data[gl_LocalInvocationIndex];
    u64vec4 iadd_2 = u64vec4(7827856448ul, 8444975744ul, 3135095616ul, 7966001728ul) + buffer4.data[gl_LocalInvocationIndex];
    u64vec4 bitwise_xor_2 = u64vec4(3008369770272ul, 2700000229216ul, 96419013994016ul, 99423504214112ul) ^ iadd_2;
    u64vec4 bitwise_xor_3 = buffer4.data[gl_LocalInvocationIndex] ^ u64vec4(3008369770272ul, 2700000229216ul, 96419013994016ul, 99423504214112ul);
    u64vec4 iadd_3 = u64vec4(3009719383264ul, 2697402646240ul, 96418335332576ul, 99421528510880ul) + bitwise_xor_2;
    u64vec4 bitwise_xor_4 = u64vec4(6028895636480ul, 5403233997376ul, 192833531624704ul, 198851224370688ul) ^ buffer4.data[gl_LocalInvocationIndex];
    u64vec4 iadd_4 = u64vec4(6025967060928ul, 5405835254720ul, 192835031892928ul, 198848912951232ul) + bitwise_xor_3;
    u64vec4 bitwise_xor_5 = u64vec4(9035686444192ul, 8103237900960ul, 289253367225504ul, 298270441462112ul) ^ iadd_3;
    u64vec4 iadd_5 = u64vec4(14622196215968ul, 4074435643616ul, 466684738740640ul, 487757275375456ul) + bitwise_xor_4;
    u64vec4 bitwise_xor_6 = u64vec4(20648163276896ul, 9480270898336ul, 659519770633568ul, 686606188326688ul) ^ iadd_4;
    u64vec4 iadd_6 = u64vec4(29619412436160ul, 17325406305792ul, 933242262960576ul, 984271384835648ul) + bitwise_xor_5;
    u64vec4 bitwise_xor_7 = u64vec4(44241608652128ul, 21399841949408ul, 1399927001701216ul, 1472028660211104ul) ^ iadd_5;
    u64vec4 iadd_7 = u64vec4(64850972757248ul, 30690860573248ul, 1881185173339648ul, 2052494348825216ul) + bitwise_xor_6;
    u64vec4 bitwise_xor_8 = u64vec4(94470385193408ul, 48016266879040ul, 2814427436300224ul, 3036765733660864ul) ^ iadd_6;
    u64vec4 iadd_8 = u64vec4(138363791107232ul, 62522400810656ul, 3666377696341152ul, 4489449852777824ul) + bitwise_xor_7;
    u64vec4 bitwise_xor_9 = u64vec4(203214763864480ul, 93213261383904ul, 5547562869680800ul, 6541944201603040ul) ^ iadd_7;
    u64vec4 iadd_9 = u64vec4(260829170655328ul, 140107467368608ul, 7400599387725152ul, 8431265792708384ul) + bitwise_xor_8;
    u64vec4 bitwise_xor_10 = u64vec4(399192961762560ul, 202629868179264ul, 11066977084066304ul, 12920715645486208ul) ^ iadd_8;
    u64vec4 iadd_10 = u64vec4(514308467258528ul, 260088556488608ul, 14887532527493280ul, 16565859016106848ul) + bitwise_xor_9;
    u64vec4 bitwise_xor_11 = u64vec4(775137637913856ul, 400196023857216ul, 22288131915218432ul, 24997124808815232ul) ^ iadd_9;
    u64vec4 iadd_11 = u64vec4(1033453170692096ul, 514243221257984ul, 29413772080067584ul, 32978279902852608ul) + bitwise_xor_10;
    u64vec4 bitwise_xor_12 = u64vec4(1547761637950624ul, 774331777746592ul, 44301304607560864ul, 49544138918959456ul) ^ iadd_10;
    u64vec4 iadd_12 = u64vec4(2180699267256736ul, 1033239466260192ul, 59194671070128800ul, 65525264063736800ul) + bitwise_xor_11;
    u64vec4 bitwise_xor_14 = u64vec4(6144367700063904ul, 3213765529725472ul, 178451162320876704ul, 204556663831569504ul) ^ iadd_12;
    u64vec4 shift_right_logical = (((((((((((((((((((((((((((((iadd ^ ((bitwise_xor_14 + u64vec4(3963668432807168ul, 2180526063465280ul, 119256491250747904ul, 139031399767832704ul)) ^ (u64vec4(3963668432807168ul, 2180526063465280ul, 119256491250747904ul, 139031399767832704ul) + bitwise_xor_12))) ^ bitwise_xor_14) ^ (iadd_12 ^ iadd_11)) + iadd_12) ^ bitwise_xor_12) + iadd_11) ^ bitwise_xor_11) + iadd_10) ^ bitwise_xor_10) + iadd_9) ^ bitwise_xor_9) + iadd_8) ^ bitwise_xor_8) + iadd_7) ^ bitwise_xor_7) + iadd_6) ^ bitwise_xor_6) + iadd_5) ^ bitwise_xor_5) + iadd_4) ^ bitwise_xor_4) + iadd_3) ^ bitwise_xor_3) + buffer4.data[gl_LocalInvocationIndex]) ^ bitwise_xor_2) + buffer3.data[gl_LocalInvocationIndex]) ^ buffer2.data[gl_LocalInvocationIndex]) + iadd_2) + (iadd ^ buffer4.data[gl_LocalInvocationIndex])) >> u64vec4(32ul);
    uvec4 uconvert_4 = uvec4(shift_right_logical);
    buffer1.data[gl_LocalInvocationIndex] = (uvec4((u64vec4(uconvert, 0ul, 0ul, 0ul) * u64vec4(33ul)) + u64vec4(0ul)).x + uint(uint64_t(subgroupExclusiveMin(int64_t(uconvert))))) + (((uconvert_4.x + uconvert_4.y) + uconvert_4.z) + uconvert_4.w);
}

