#version 450
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 4) in;
layout(buffer_reference, std430) buffer Words { uint words[]; };
layout(buffer_reference, std430) buffer Node { Words next; uint bias; };
layout(push_constant) uniform Arguments { Words source; Words target; Node node; };
void main() {
    uint id = gl_LocalInvocationIndex;
    target.words[id] = source.words[id] * 2u + node.next.words[3u - id] + node.bias;
}
