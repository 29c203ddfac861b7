struct Block
{
    uint _m0;
    uint _m1;
};

RWByteAddressBuffer buffer0 : register(u0, space0);

void comp_main()
{
    Block iadd_carry;
    iadd_carry._m0 = uaddCarry(0u, 0u, iadd_carry._m1);
    buffer0.Store(0, iadd_carry._m1);
}

[numthreads(1, 1, 1)]
void main()
{
    comp_main();
}
