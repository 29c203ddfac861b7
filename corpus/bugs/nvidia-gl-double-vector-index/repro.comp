#version 450
layout(local_size_x = 1, local_size_y = 1, local_size_z = 1) in;

layout(binding = 0, std430) buffer Block
{
    dvec3 data[];
} buffer0;

void main()
{
    dvec3 vector_insert_dynamic = dvec3(1.0lf);
    vector_insert_dynamic[gl_LocalInvocationIndex] = 0.0lf;
    buffer0.data[0u] = vector_insert_dynamic;
}

