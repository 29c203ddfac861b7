#version 450
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#if defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_gpu_shader_int64 : require
#else
#error No extension available for 64-bit integers.
#endif
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

layout(set = 0, binding = 2, std430) buffer Block_2
{
    u64vec4 data[];
} buffer2;

layout(set = 0, binding = 3, std430) buffer Block_3
{
    u64vec4 data[];
} buffer3;

layout(set = 0, binding = 4, std430) buffer Block_4
{
    uint data[];
} buffer4;

void main()
{
    u64vec4 bitwise_xor = u64vec4(11305729196410702968ul, 2062443155411507448ul, 6025844351337126952ul, 15086929419505726200ul) ^ buffer3.data[gl_LocalInvocationIndex];
    u64vec4 iadd = bitwise_xor + u64vec4(18197224790202306472ul, 13843126641083872168ul, 8333296990216526104ul, 15957870849831819256ul);
    u64vec4 bitwise_xor_2 = iadd ^ u64vec4(11305729196410702968ul, 2062443155411507448ul, 6025844351337126952ul, 15086929419505726200ul);
    u64vec4 bitwise_xor_3 = buffer2.data[gl_LocalInvocationIndex] ^ u64vec4(11056209912903457824ul, 15905569796495379616ul, 14359141341553653056ul, 12598056195627993840ul);
    u64vec4 iadd_2 = u64vec4(11056209914165899048ul, 15905569798074436520ul, 14359141340305799160ul, 12598056193250202856ul) + bitwise_xor_2;
    u64vec4 bitwise_xor_4 = u64vec4(11455210158185283456ul, 11304204252024381440ul, 6641646660258488672ul, 3341684528168979696ul) ^ buffer2.data[gl_LocalInvocationIndex];
    u64vec4 iadd_3 = u64vec4(11455210159070350472ul, 11304204249308407560ul, 6641646659350438872ul, 3341684525790401256ul) + bitwise_xor_3;
    u64vec4 bitwise_xor_5 = u64vec4(4064675999526697904ul, 8763029973673292464ul, 2554043925946686416ul, 15939740719040604112ul) ^ iadd_2;
    u64vec4 iadd_4 = u64vec4(12002574298373702704ul, 16536110120425886384ul, 9176672590731033264ul, 17534019563762543392ul) + bitwise_xor_4;
    u64vec4 bitwise_xor_6 = u64vec4(5011040383734501560ul, 9393570296024742328ul, 15818319250081472136ul, 2428960015843393032ul) ^ iadd_3;
    u64vec4 iadd_5 = u64vec4(9070931230190070536ul, 18140538053005052680ul, 17939030181614159192ul, 18194599637770721752ul) + bitwise_xor_5;
    u64vec4 bitwise_xor_7 = u64vec4(2626761454854221624ul, 16229904099721387448ul, 8668958698635640840ul, 17281875127823713528ul) ^ iadd_4;
    u64vec4 iadd_6 = u64vec4(7061339709681172352ul, 7160892336128107520ul, 11802704875826028160ul, 14871145035217222384ul) + bitwise_xor_6;
    u64vec4 bitwise_xor_8 = u64vec4(16132270939871242888ul, 6854686315423608584ul, 11294990983730635736ul, 14619000599278392520ul) ^ iadd_5;
    u64vec4 iadd_7 = u64vec4(18128527072428541360ul, 13698981582055060144ul, 16497119146529842128ul, 2680928527227899952ul) + bitwise_xor_7;
    u64vec4 bitwise_xor_9 = u64vec4(6743122708400162096ul, 2413129844473616048ul, 9853079948646318672ul, 17552073562445122336ul) ^ iadd_6;
    u64vec4 iadd_8 = u64vec4(9400477602775183288ul, 9105596939204852152ul, 1441981422085054856ul, 4140042251204501480ul) + bitwise_xor_8;
    u64vec4 bitwise_xor_10 = u64vec4(9082260601494173032ul, 4357834447550360680ul, 17939100568614896984ul, 6820970778432401432ul) ^ iadd_7;
    u64vec4 iadd_9 = u64vec4(2566710413980479576ul, 2091653306723957464ul, 8091087169836943112ul, 12483284519901297464ul) + bitwise_xor_9;
    u64vec4 bitwise_xor_11 = u64vec4(11967188016755662864ul, 11197250245928809616ul, 9533068591921997968ul, 16623326771105798944ul) ^ iadd_8;
    u64vec4 iadd_10 = u64vec4(15571571731836278136ul, 12042269791932569848ul, 8987002925716680136ul, 13265668637643565880ul) + bitwise_xor_10;
    u64vec4 bitwise_xor_12 = u64vec4(18138282145816757712ul, 14133923098656527312ul, 17078090095553623248ul, 7302209083835311728ul) ^ iadd_9;
    u64vec4 iadd_11 = u64vec4(6749736519734371776ul, 6863863967536752448ul, 7587953034662419520ul, 9504640197411929424ul) + bitwise_xor_11;
    u64vec4 bitwise_xor_13 = u64vec4(3874564177861098296ul, 459389685759770680ul, 16574955960379099656ul, 4323564761345943688ul) ^ iadd_10;
    u64vec4 iadd_12 = u64vec4(14879092817277943528ul, 13998837254301996008ul, 794747713172602584ul, 6437556224631869176ul) + bitwise_xor_12;
    u64vec4 bitwise_xor_14 = u64vec4(3182085263302763688ul, 2415957148129196840ul, 8382700747835022104ul, 15942196422043798600ul) ^ iadd_11;
    u64vec4 iadd_13 = u64vec4(1867936284504727440ul, 2875302371850648336ul, 10543849537489359120ul, 16230528924944655552ul) + bitwise_xor_13;
    u64vec4 iadd_14 = u64vec4(14141425481505323728ul, 14676044467176584656ul, 16793817228338713840ul, 16693498540243845104ul) + bitwise_xor_14;
    uint phi;
    phi = gl_LocalInvocationIndex;
    uint subgroup_bitwise_xor;
    for (;;)
    {
        if (!(buffer1.data[0u] == 0u))
        {
            break;
        }
        subgroup_bitwise_xor = subgroupXor(gl_LocalInvocationIndex);
        phi = subgroup_bitwise_xor;
        continue;
    }
    u64vec4 shift_right_logical = ((((((((((((((((((((((((((((((((iadd_14 ^ iadd_13) + iadd_14) ^ (iadd_13 ^ iadd_12)) + iadd_13) ^ bitwise_xor_14) + iadd_12) ^ bitwise_xor_13) + iadd_11) ^ bitwise_xor_12) + iadd_10) ^ bitwise_xor_11) + iadd_9) ^ bitwise_xor_10) + iadd_8) ^ bitwise_xor_9) + iadd_7) ^ bitwise_xor_8) + iadd_6) ^ bitwise_xor_7) + iadd_5) ^ bitwise_xor_6) + iadd_4) ^ bitwise_xor_5) + iadd_3) ^ bitwise_xor_4) + iadd_2) ^ bitwise_xor_3) + buffer2.data[gl_LocalInvocationIndex]) ^ bitwise_xor_2) + iadd) ^ bitwise_xor) + buffer3.data[gl_LocalInvocationIndex]) >> u64vec4(32ul);
    uvec4 uconvert = uvec4(shift_right_logical);
    buffer4.data[gl_LocalInvocationIndex] = phi + (((uconvert.x + uconvert.y) + uconvert.z) + uconvert.w);
}

