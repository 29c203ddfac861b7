RWByteAddressBuffer buffer3 : register(u3, space0);

void comp_main()
{
    for (; false; uint atomic_isub, buffer3.InterlockedAdd(0, -0u, atomic_isub))
    {
    }
}

[numthreads(1, 1, 1)]
void main()
{
    comp_main();
}
