#version 450
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#if defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_gpu_shader_int64 : require
#else
#error No extension available for 64-bit integers.
#endif
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#extension GL_EXT_shader_16bit_storage : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

double helper(uint64_t parameter, int16_t parameter_2, int parameter_3)
{
    uint phi = 0u;
    for (;;)
    {
        if (!(!(phi >= gl_LocalInvocationIndex)))
        {
            break;
        }
        phi++;
        continue;
    }
    return 0.0lf;
}

void main()
{
    buffer0.data[gl_LocalInvocationIndex] = subgroupBroadcastFirst(gl_LocalInvocationIndex) + uint(int(helper(0ul, 0s, 0)));
}

