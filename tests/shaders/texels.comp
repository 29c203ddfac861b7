#version 450
layout(local_size_x = 4) in;
layout(binding = 0, r32ui) uniform uimageBuffer counts;
layout(binding = 1) uniform samplerBuffer colours;
layout(binding = 2, rgba32f) writeonly uniform imageBuffer doubled;
void main() {
    int id = int(gl_LocalInvocationIndex);
    vec4 colour = texelFetch(colours, id);
    imageStore(doubled, id, colour * 2.0);
    imageStore(counts, id, uvec4(uint(colour.y) + imageLoad(counts, id).x + uint(textureSize(colours))));
    imageAtomicAdd(counts, 4, 1u);
}
