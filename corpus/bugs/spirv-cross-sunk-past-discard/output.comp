#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(location = 0) out uint o;

void f()
{
    if (gl_FragCoord.x < 1.0)
    {
        discard;
    }
}

void main()
{
    f();
    o = subgroupAdd(1u);
}

