// Structures, matrices, a uniform block, push constants and GLSL.std.450.
#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 32) in;
struct Particle { vec3 position; float mass; vec2 drift[2]; uint flags; };
layout(binding = 0) buffer Particles { Particle particles[]; };
layout(binding = 1) uniform Frame { mat4 transform; layout(row_major) mat3x2 shear; vec3 gravity; } frame;
layout(binding = 2) writeonly buffer Energy { float energy[]; };
layout(push_constant) uniform Step { uint count; float dt; };

void advance(inout Particle p, out float speed) {
    vec3 moved = (frame.transform * vec4(p.position, 1.0)).xyz + frame.gravity * dt;
    p.drift[1] = frame.shear * moved + p.drift[0];
    speed = length(moved - p.position);
    p.position = clamp(mix(p.position, moved, 0.25), vec3(-8.0), vec3(8.0));
    p.flags = bitfieldInsert(p.flags, 5u, 4, 3) ^ uint(findMSB(p.flags | 1u));
}

void main() {
    uint i = gl_GlobalInvocationID.x;
    float own = 0.0;
    if (i < count) {
        Particle p = particles[i];
        float speed;
        advance(p, speed);
        particles[i] = p;
        own = 0.5 * p.mass * speed * speed + sqrt(abs(dot(p.position, frame.gravity)) + 1.0);
    }
    energy[i] = subgroupAdd(own);
}
