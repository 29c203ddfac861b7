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
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 0, std430) buffer Block
{
    uint data[];
} buffer0;

layout(set = 0, binding = 2, std430) buffer Block_2
{
    uint data[];
} buffer2;

void main()
{
    uint phi;
    phi = 3u;
    SPIRV_CROSS_UNROLL
    for (;;)
    {
        buffer0.data[gl_LocalInvocationIndex] = 0u;
        if ((buffer2.data[0u] != 0u) && (phi > 1u))
        {
            phi += 2u;
        }
        else
        {
            break;
        }
    }
}

