#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(set = 0, binding = 1, std430) buffer Block
{
    uint data[];
} buffer1;

void main()
{
    buffer1.data[uint(dot(gl_FragCoord, vec4(1.0, 2.0, 0.0, -1.0)))] = subgroupInclusiveAnd(4294967295u) >> uint(1);
}

