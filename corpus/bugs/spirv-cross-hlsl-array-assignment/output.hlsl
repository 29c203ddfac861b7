void comp_main()
{
    uint composite_construct[4];
    for (;;)
    {
        composite_construct = { 0u, 0u, 0u, 0u };
        if (true)
        {
            break;
        }
        else
        {
            continue;
        }
    }
}

[numthreads(1, 1, 1)]
void main()
{
    comp_main();
}
