RWByteAddressBuffer buffer3 : register(u3, space0);
RWByteAddressBuffer buffer1 : register(u1, space0);

void comp_main()
{
    uint atomic_or;
    for (;;)
    {
        uint atomic_or;
        buffer3.InterlockedOr(0, 0u, atomic_or);
        break;
    }
    buffer1.Store(0, atomic_or);
}

[numthreads(1, 1, 1)]
void main()
{
    comp_main();
}
