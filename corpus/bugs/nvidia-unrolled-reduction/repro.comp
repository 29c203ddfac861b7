#version 450
#if defined(GL_EXT_control_flow_attributes)
#extension GL_EXT_control_flow_attributes : require
#define SPIRV_CROSS_FLATTEN [[flatten]]
#define SPIRV_CROSS_BRANCH [[dont_flatten]]
#define SPIRV_CROSS_UNROLL [[unroll]]
#define SPIRV_CROSS_LOOP [[dont_unroll]]
#else
#define SPIRV_CROSS_FLATTEN
#define SPIRV_CROSS_BRANCH
#define SPIRV_CROSS_UNROLL
#define SPIRV_CROSS_LOOP
#endif
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 3, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

void main()
{
    uint bitwise_and = gl_LocalInvocationIndex & 3u;
    uint phi;
    phi = 0u;
    uint iadd;
    SPIRV_CROSS_UNROLL
    for (;;)
    {
        iadd = (subgroupOr(phi) * 33u) + phi;
        uint iadd_2 = phi + 1u;
        if (iadd_2 >= bitwise_and)
        {
            break;
        }
        else
        {
            phi = iadd_2;
        }
    }
    buffer0.data[gl_LocalInvocationIndex] = iadd;
}

