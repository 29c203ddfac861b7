#version 450
layout(local_size_x = 10, local_size_y = 1, local_size_z = 1) in;

layout(binding = 0, std430) buffer Block
{
    uint data[];
} buffer1;

shared uint shared_memory[32];

void main()
{
    for (uint phi = 0u, phi_2 = 0u; phi_2 < 3u; )
    {
        shared_memory[gl_LocalInvocationIndex] = phi_2;
        barrier();
        uint load = shared_memory[0u];
        barrier();
        buffer1.data[gl_LocalInvocationIndex] = phi;
        phi = load;
        phi_2++;
        continue;
    }
}

