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
#extension GL_ARB_shader_ballot : require
#extension GL_KHR_shader_subgroup_ballot : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

uint helper(uint parameter)
{
    uint phi_2 = 0u;
    uint phi = 0u;
    SPIRV_CROSS_UNROLL
    for (;;)
    {
        buffer1.data[gl_LocalInvocationIndex] = phi_2;
        if (phi != 0u)
        {
            break;
        }
        else
        {
            uint iadd_2 = phi + 1u;
            if (iadd_2 < 0u)
            {
                phi = iadd_2;
                phi_2 = readFirstInvocationARB(0u) + subgroupBallot(false).x;
                continue;
            }
            else
            {
                break;
            }
        }
    }
    return 0u;
}

void main()
{
    uint function_call = helper(0u);
}

