RWByteAddressBuffer buffer1 : register(u1, space0);
RWByteAddressBuffer buffer2 : register(u2, space0);

static uint global;

void comp_main()
{
    global = 1u;
    global = 0u;
    buffer2.Store(0, buffer1.Load(global * 4 + 0));
}

[numthreads(1, 1, 1)]
void main()
{
    comp_main();
}
