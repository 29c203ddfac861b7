#version 450
#extension GL_EXT_shader_subgroup_extended_types_int8 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(set = 0, binding = 2, std430) buffer Block
{
    uvec4 data[];
} buffer2;

layout(set = 0, binding = 0, std430) buffer Block_2
{
    uvec4 data[];
} buffer0;

void main()
{
    buffer0.data[gl_LocalInvocationIndex] = uvec4(equal((i8vec4(buffer2.data[0u]) & i8vec4(4)), i8vec4(0)));
}

