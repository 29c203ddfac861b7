// Inexact functions, and those on integers, matrices and packed values.
#version 450
layout(local_size_x = 16) in;
struct Result { vec4 a, b, c, d, e; ivec4 i; uvec4 u; };
layout(binding = 0) writeonly buffer Out { Result results[]; };
layout(binding = 1) readonly buffer In { vec4 inputs[]; };
void main() {
    uint id = gl_LocalInvocationIndex;
    vec4 v = inputs[id] + 0.5;
    mat2 m = mat2(v.x + 2.0, v.y, -v.z, v.w + 2.0);
    Result r;
    r.a = vec4(sin(v.x), cos(v.y), exp(v.z), log(v.w + 2.0));
    r.b = vec4(pow(v.x, v.y), inversesqrt(v.z), v.x / v.w, fma(v.x, v.y, v.z));
    r.c = vec4(normalize(cross(v.xyz, vec3(1, -2, 3))), smoothstep(0.0, 2.0, v.w));
    r.d = vec4(inverse(m) * v.xy, determinant(transpose(m)), distance(v.xy, -v.zw));
    r.e = vec4(unpackUnorm4x8(id * 0x01030507u).xy, floor(float(id) * 0.25), exp2(v.x));
    int s = int(id) - 7;
    uint carry, high, low;
    umulExtended(id * 0x9e3779b9u, 0x85ebca6bu, high, low);
    r.i = ivec4(abs(s), sign(s), clamp(s, -2, 3), bitfieldExtract(s, 1, 3));
    r.u = uvec4(uaddCarry(low, high, carry) + carry, bitfieldReverse(id), bitCount(low),
                packHalf2x16(vec2(id + 1u, 2.0)));
    results[id] = r;
}
