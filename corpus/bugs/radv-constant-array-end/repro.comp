#version 450
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#if defined(GL_AMD_gpu_shader_half_float)
#extension GL_AMD_gpu_shader_half_float : require
#elif defined(GL_EXT_shader_explicit_arithmetic_types_float16)
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#else
#error No extension available for FP16.
#endif
#extension GL_EXT_shader_16bit_storage : require
layout(local_size_x = 2, local_size_y = 1, local_size_z = 1) in;

const f16vec3 constant_composite_4[4] = f16vec3[](f16vec3(float16_t(-6.0), float16_t(4.0), float16_t(-5.0)), f16vec3(float16_t(0.0)), f16vec3(float16_t(-1.0), float16_t(-6.0), float16_t(-2.0)), f16vec3(float16_t(6.0), float16_t(-7.0), float16_t(6.0)));

layout(set = 0, binding = 1, std430) buffer Block
{
    vec3 data[];
} buffer1;

void main()
{
    buffer1.data[gl_LocalInvocationIndex] = vec3(constant_composite_4[((gl_LocalInvocationIndex != 0u) ? 14u : 0u) & 3u]);
}

