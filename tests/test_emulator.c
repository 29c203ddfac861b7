// The emulator by itself, on machine code of our own. Expected values are from AMD's manuals.
#include "backends/emulator/isa.h"
#include "backends/emulator/ops/numbers.h"
#include "tests/support/kernels.h"

#define EXPECT_LANES(run, expected)                            \
    do {                                                       \
        KernelRun ran = (run);                                 \
        assert_string_equal(ran.fault.message, "");            \
        for (uint32_t i = 0; i < ran.lane_count; i++) {        \
            assert_int_equal(ran.v1[i], (uint32_t)(expected)); \
        }                                                      \
    } while (0)

#define EXPECT_FAULT(run, expected_kind, words)          \
    do {                                                 \
        KernelRun ran = (run);                           \
        assert_int_equal(ran.fault.kind, expected_kind); \
        assert_contains(ran.fault.message, words);       \
    } while (0)

static void no_two_rows_share_an_opcode(void **state) {
    (void)state;
    size_t count = 0;
    for (const IsaOp *op = NULL; (op = isa_op_at(count)); count++) {
        for (Generation generation = 0; generation < GENERATION_COUNT; generation++) {
            Opcode opcode = op->opcodes[generation];
            for (uint32_t i = 0; opcode && i < MAX(op->variants, 1U); i++) {
                assert_ptr_equal(
                    isa_op_find(generation, opcode / OPCODE_LIMIT, opcode % OPCODE_LIMIT + i), op);
            }
        }
    }
    assert_true(count > 700);
}

static void halves_convert_exactly_and_round_to_even(void **state) {
    (void)state;
    for (uint32_t bits = 0; bits < 0x7c00; bits++) {
        double value = f16_of(bits);
        double next = bits < 0x7bff ? f16_of(bits + 1) : 65536;
        double middle = (value + next) / 2;
        REQUIRE(value ==
                ldexp(bits < 0x400 ? bits : 0x400 + bits % 0x400, (int)MAX(bits / 0x400, 1) - 25));
        REQUIRE(f16_bits(value) == bits && f16_bits(-value) == (bits | 0x8000));
        REQUIRE(f16_bits(middle) == bits + bits % 2);
        REQUIRE(f16_bits(nextafter(middle, 0)) == bits);
        REQUIRE(f16_bits(nextafter(middle, next)) == bits + 1);
        REQUIRE(f16_bits_truncated(nextafterf((float)next, 0)) == bits);
    }
    assert_int_equal(f16_bits(1e300), 0x7c00);
    assert_int_equal(f16_bits_truncated(1e30F), 0x7bff);
    assert_true(isnan(f16_of(f16_bits(NAN))) && isnan(f16_of(f16_bits_truncated(NAN))));
}

static void a_dot_product_selects_halves_but_not_of_an_inline_constant(void **state) {
    (void)state;
    // v_dot4_u32_u8 v1, v0, 0x01020304, 0 op_sel:[0,1,0] op_sel_hi:[1,0,1]
    EXPECT_LANES(RUN_CODE(GFX11, 32, 0xcc175001, 0x0a01ff00, 0x01020304), 2 * i);
    // v_dot4_u32_u8 v1, v0, -1, 0 op_sel_hi:[1,0,1]; and the same with 4
    EXPECT_LANES(RUN_CODE(GFX11, 32, 0xcc174001, 0x0a018300), 255 * i);
    EXPECT_FAULT(RUN_CODE(GFX11, 32, 0xcc174001, 0x0a010900), FAULT_UNSUPPORTED, "op_sel");
}

static void dpp_reads_other_lanes(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX11, 32,
                             0x7e0202c0,            // v_mov_b32 v1, 64
                             0x7e0202fa, 0xff011200 // v_mov_b32 v1, v0 row_shr:2
    );
    EXPECT_LANES(run, i % 16 < 2 ? 64 : i - 2);
    run = RUN_CODE(GFX10, 64,
                   0x7e0202c0,            // v_mov_b32 v1, 64
                   0x7e0202fa, 0xfc090100 // v_mov_b32 v1, v0 row_shl:1 bank_mask:12 bound_ctrl:1
    );
    EXPECT_LANES(run, i % 16 < 8 ? 64 : i % 16 == 15 ? 0 : i + 1);
    run = RUN_CODE(GFX9, 64,
                   0x7e0202c0,            // v_mov_b32 v1, 64
                   0x7e0202fa, 0xaf014200 // v_mov_b32 v1, v0 row_bcast:15 row_mask:10
    );
    EXPECT_LANES(run, i / 16 % 2 ? i / 16 * 16 - 1 : 64);
    run = RUN_CODE(GFX9, 64, 0x7e0202fa, 0xff013c00 // v_mov_b32 v1, v0 wave_ror:1
    );
    EXPECT_LANES(run, (i + 63) % 64);
    run = RUN_CODE(GFX12, 32, 0x7e0202e9, 0x05397700 // v_mov_b32 v1, v0 dpp8:[7,6,5,4,3,2,1,0]
    );
    EXPECT_LANES(run, i ^ 7);
}

static void inactive_lanes_are_read_only_on_request(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX11, 32,
                             0x7e0202c0,            // v_mov_b32 v1, 64
                             0xbefe0087,            // s_mov_b32 exec_lo, 7
                             0x7e0202fa, 0xff016100 // v_mov_b32 v1, v0 row_xmask:1
    );
    EXPECT_LANES(run, i < 2 ? i ^ 1 : 64);
    run = RUN_CODE(GFX11, 32,
                   0x7e0202c0,            // v_mov_b32 v1, 64
                   0xbefe0087,            // s_mov_b32 exec_lo, 7
                   0x7e0202fa, 0xff056100 // v_mov_b32 v1, v0 row_xmask:1 fi:1
    );
    EXPECT_LANES(run, i < 3 ? i ^ 1 : 64);
    run = RUN_CODE(GFX9, 64,
                   0x7e0202c0,             // v_mov_b32 v1, 64
                   0xbefe0187,             // s_mov_b64 exec, 7
                   0xd87a041f, 0x01000000, // ds_swizzle_b32 v1, v0 offset:swizzle(SWAP,1)
                   0xbf8c0000              // s_waitcnt 0
    );
    EXPECT_LANES(run, i < 2 ? i ^ 1 : i == 2 ? 0 : 64);
}

static void bpermute_crosses_the_halves_only_on_gfx9_and_gfx12(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX11, 64,
                             0x7e04028c,             // v_mov_b32 v2, 12
                             0xdacc0000, 0x01000002, // ds_bpermute_b32 v1, v2, v0
                             0xbf890000              // s_waitcnt 0
    );
    EXPECT_LANES(run, i < 32 ? 3 : 35);
    run = RUN_CODE(GFX12, 64,
                   0x7e04028c,             // v_mov_b32 v2, 12
                   0xdacc0000, 0x01000002, // ds_bpermute_b32 v1, v2, v0
                   0xbfc60000              // s_wait_dscnt 0
    );
    EXPECT_LANES(run, 3);
}

static void parts_of_registers(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX9, 64,
                             0x7e0202c1, // v_mov_b32 v1, -1
                             0x4c020100  // v_add_u16 v1, v0, v0
    );
    EXPECT_LANES(run, 2 * i);
    run = RUN_CODE(GFX10, 32,
                   0x7e0202c1,            // v_mov_b32 v1, -1
                   0xd7030001, 0x00020100 // v_add_nc_u16 v1, v0, v0
    );
    EXPECT_LANES(run, 0xffff0000 | 2 * i);
    run = RUN_CODE(GFX9, 64,
                   0x7e025700, // v_not_b32 v1, v0
                   0x7e0202f9,
                   0x00061200 // v_mov_b32 v1, v0 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE
    );
    EXPECT_LANES(run, (~i & 0xff00ffff) | i << 16);
    run = RUN_CODE(GFX11, 32,
                   0x7e020300, // v_mov_b32 v1, v0
                   0x7f023900  // v_mov_b16 v1.h, v0.l
    );
    EXPECT_LANES(run, i * 0x10001);
    run = RUN_CODE(GFX9, 64, 0xd38bc001, 0x10010300 // v_pk_sub_u16 v1, v0, 1 op_sel_hi:[0,1] clamp
    );
    EXPECT_LANES(run, i << 16 | (i ? i - 1 : 0));
}

static void a_dual_issue_reads_before_it_writes(void **state) {
    (void)state;
    KernelRun run =
        RUN_CODE(GFX11, 32,
                 0x7e020287,            // v_mov_b32 v1, 7
                 0x7e040300,            // v_mov_b32 v2, v0
                 0xca100101, 0x02000102 // v_dual_mov_b32 v2, v1 :: v_dual_mov_b32 v1, v2
        );
    EXPECT_LANES(run, i);
}

static void a_counter_in_lds_moves_by_the_active_lanes(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX11, 64,
                             0x7e020280,             // v_mov_b32 v1, 0
                             0xd8340008, 0x00000101, // ds_store_b32 v1, v1 offset:8
                             0xd8f80008, 0x02000000, // ds_append v2 offset:8
                             0xbefe0187,             // s_mov_b64 exec, 7
                             0xd8f40008, 0x02000000, // ds_consume v2 offset:8
                             0xbefe01c1,             // s_mov_b64 exec, -1
                             0xd8f80008, 0x01000000, // ds_append v1 offset:8
                             0xbf890000              // s_waitcnt 0
    );
    EXPECT_LANES(run, 64 - 3);
}

static void each_lane_has_its_own_word_of_lds_from_m0(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX11, 64,
                             0xbefd0088,             // s_mov_b32 m0, 8
                             0xdac00004, 0x00000000, // ds_store_addtid_b32 v0 offset:4
                             0x30040082,             // v_lshlrev_b32 v2, 2, v0
                             0xd8d8000c, 0x03000002, // ds_load_b32 v3, v2 offset:12
                             0xbefd0080,             // s_mov_b32 m0, 0
                             0xdac4000c, 0x01000000, // ds_load_addtid_b32 v1 offset:12
                             0xbf890000,             // s_waitcnt 0
                             0x4a020303              // v_add_nc_u32 v1, v3, v1
    );
    EXPECT_LANES(run, 2 * i);
}

static void floats_follow_the_mode(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX11, 32,
                             0xbf920000, // s_denorm_mode 0
                             0x06020100  // v_add_f32 v1, v0, v0
    );
    EXPECT_LANES(run, 0);
    run = RUN_CODE(GFX11, 32,
                   0xbf920003, // s_denorm_mode 3
                   0x06020100  // v_add_f32 v1, v0, v0
    );
    EXPECT_LANES(run, 2 * i);
    run = RUN_CODE(GFX11, 32,
                   0x7e020cc1 // v_cvt_f32_u32 v1, -1
    );
    EXPECT_LANES(run, 0x4f800000);
    run =
        RUN_CODE(GFX9, 64, 0xba001801, 0x00000003, // s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 4), 3
                 0x7e020cc1                        // v_cvt_f32_u32 v1, -1
        );
    EXPECT_LANES(run, 0x4f7fffff);
    run = RUN_CODE(GFX12, 32,
                   0xbf91000c,             // s_round_mode 12
                   0xbe8468ff, 0x4e6e6b28, // s_cvt_f16_f32 s4, 1.0e9
                   0x7e020204              // v_mov_b32 v1, s4
    );
    EXPECT_LANES(run, 0x7bff);
}

static void storage_starts_as_garbage(void **state) {
    (void)state;
    KernelRun registers = RUN_CODE(GFX11, 32,
                                   0x7e020305 // v_mov_b32 v1, v5
    );
    KernelRun lds = RUN_CODE(GFX11, 32,
                             0x30040082,             // v_lshlrev_b32 v2, 2, v0
                             0xd8d80000, 0x01000002, // ds_load_b32 v1, v2
                             0xbf890000              // s_waitcnt 0
    );
    for (size_t i = 1; i < 32; i++) {
        assert_true(registers.v1[i] != 0 && registers.v1[i] != registers.v1[i - 1]);
        assert_true(lds.v1[i] != 0 && lds.v1[i] != lds.v1[i - 1]);
    }
}

static void a_result_is_not_used_before_its_wait(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX11, 32,
                             0x7e040280,             // v_mov_b32 v2, 0
                             0xdc520000, 0x03000002, // global_load_b32 v3, v2, s[0:1]
                             0xdc520000, 0x04000002, // global_load_b32 v4, v2, s[0:1]
                             0xbf8907f7,             // s_waitcnt vmcnt(1)
                             0x7e020303,             // v_mov_b32 v1, v3
                             0x7e020304              // v_mov_b32 v1, v4
    );
    EXPECT_FAULT(run, FAULT_EARLY_USE, "reads v4 before a wait has covered global_load_b32");
    // Scalar loads return in any order.
    run = RUN_CODE(GFX10, 32, 0xf4000100, 0xfa000000, // s_load_dword s4, s[0:1]
                   0xf4000140, 0xfa000000,            // s_load_dword s5, s[0:1]
                   0xbf8cc17f,                        // s_waitcnt lgkmcnt(1)
                   0xbe840380                         // s_mov_b32 s4, 0
    );
    EXPECT_FAULT(run, FAULT_EARLY_USE, "overwrites s4");
    run = RUN_CODE(GFX12, 32, 0xd8d40000, 0x01000000, // ds_swizzle_b32 v1, v0
                   0xbfc70000,                        // s_wait_kmcnt 0
                   0xbfc00000                         // s_wait_loadcnt 0
    );
    EXPECT_FAULT(run, FAULT_EARLY_USE, "ds_swizzle_b32");
    // Other lanes may use the register meanwhile.
    run = RUN_CODE(GFX10, 32,
                   0xbefe0381,             // s_mov_b32 exec_lo, 1
                   0xd8d40000, 0x01000000, // ds_swizzle_b32 v1, v0
                   0xbefe03c2,             // s_mov_b32 exec_lo, -2
                   0x7e020300,             // v_mov_b32 v1, v0
                   0xbf8c0000              // s_waitcnt 0
    );
    EXPECT_LANES(run, i);
    // A shuffle copies it to a shared VGPR even from the lanes that it will not use.
    run = RUN_CODE(GFX10, 64,
                   0x7e020300,             // v_mov_b32 v1, v0
                   0xd8d40000, 0x02000000, // ds_swizzle_b32 v2, v0
                   0x7f000302,             // v_mov_b32 v128, v2
                   0xbf8c0000              // s_waitcnt 0
    );
    EXPECT_LANES(run, i);
}

static void an_access_outside_what_the_wave_has_is_a_fault(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX9, 64, 0x7e0402ff, 0x70000000, // v_mov_b32 v2, 0x70000000
                             0xdc708000, 0x00000002            // global_store_dword v2, v0, s[0:1]
    );
    EXPECT_FAULT(run, FAULT_BAD_ACCESS, "which is not mapped");
    run = RUN_CODE(GFX11, 32, 0xd834ea60, 0x00000000 // ds_store_b32 v0, v0 offset:60000
    );
    EXPECT_FAULT(run, FAULT_BAD_ACCESS, "writes LDS at 60000");
    run = RUN_CODE(GFX11, 32, 0xdc690fa0, 0x007c0000 // scratch_store_b32 off, v0, off offset:4000
    );
    EXPECT_FAULT(run, FAULT_BAD_ACCESS, "scratch memory at 4000");
    run = RUN_CODE(GFX11, 32,
                   0x7f900280 // v_mov_b32 v200, 0
    );
    EXPECT_FAULT(run, FAULT_BAD_ACCESS, "uses a VGPR beyond");
}

static void a_wave_that_never_ends_costs_the_step_limit(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX12, 64,
                             0xbfa6ffff // s_cbranch_execnz -1
    );
    EXPECT_FAULT(run, FAULT_ENDLESS, "s_cbranch_execnz");
}

static void what_it_lacks_is_named_and_only_where_it_runs(void **state) {
    (void)state;
    KernelRun run = RUN_CODE(GFX11, 32, 0xd60c0001, 0x04020100 // v_cubeid_f32 v1, v0, v0, v0
    );
    EXPECT_FAULT(run, FAULT_UNSUPPORTED, "VOP3 opcode 524");
    run = RUN_CODE(GFX11, 32,
                   0xbfa00002,             // s_branch 2
                   0xd60c0001, 0x04020100, // v_cubeid_f32 v1, v0, v0, v0
                   0x7e020300              // v_mov_b32 v1, v0
    );
    EXPECT_LANES(run, i);
    run = RUN_CODE(GFX11, 32, 0xd6228001, 0x04020100 // v_sad_u8 v1, v0, v0, v0 clamp
    );
    EXPECT_FAULT(run, FAULT_UNSUPPORTED, "clamp on this op");
    run = RUN_CODE(GFX11, 32, 0x7e0202fa,
                   0xff014200 // v_mov_b32 v1, v0 row_bcast:15, which only gfx9 has
    );
    EXPECT_FAULT(run, FAULT_UNSUPPORTED, "this DPP control");
    const uint32_t draw[] = {0xc0012d00, 3, 2};
    EXPECT_FAULT(run_packets(draw, COUNT_OF(draw)), FAULT_UNSUPPORTED, "PM4 packet 0x2d");
}

static void a_descriptor_matters_only_to_active_lanes(void **state) {
    (void)state;
    // buffer_store_b32 and buffer_store_format_x, each v1, v0, s[4:7], 0 offen
    static const uint32_t STORES[] = {0xe0680000, 0xe0100000};
    for (size_t store = 0; store < COUNT_OF(STORES); store++) {
        for (uint32_t lanes = 0; lanes < 2; lanes++) {
            KernelRun run = RUN_CODE(GFX11, 32,
                                     0x7e020300,                // v_mov_b32 v1, v0
                                     0xbe8700ff, 0x00800000,    // s_mov_b32 s7, ADD_TID_ENABLE
                                     0xbefe0080 + lanes,        // s_mov_b32 exec_lo, lanes
                                     STORES[store], 0x80410100, //
                                     0xbefe00c1                 // s_mov_b32 exec_lo, -1
            );
            assert_int_equal(run.fault.kind, lanes ? FAULT_UNSUPPORTED : FAULT_NONE);
        }
    }
}

// Whatever a broken compiler emits, the emulator must stop it by a fault, not crash.
static void random_words_do_it_no_harm(void **state) {
    (void)state;
    static const uint32_t PREFIXES[] = {0,          0x7c000000, 0x80000000, 0xbc000000, 0xc4000000,
                                        0xc8000000, 0xcc000000, 0xd0000000, 0xd4000000, 0xd8000000,
                                        0xdc000000, 0xe0000000, 0xec000000, 0xf4000000};
    Random random = {1};
    size_t finished = 0;
    for (uint32_t i = 0; i < 20000; i++) {
        uint32_t words[3];
        for (size_t k = 0; k < COUNT_OF(words); k++) { // sparse, so that more of them are valid
            uint64_t bits = random_next(&random);
            words[k] = (uint32_t)(bits & random_next(&random));
        }
        words[0] = PREFIXES[random_below(&random, COUNT_OF(PREFIXES))] |
                   (uint32_t)random_next(&random) >> (i % 3 ? 6 : 2);
        Generation generation = i % GENERATION_COUNT;
        uint32_t size = generation > GFX9 && i & 4 ? 32 : 64;
        finished += run_kernel(generation, size, words, COUNT_OF(words)).fault.kind == FAULT_NONE;
    }
    assert_true(finished > 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_rows_share_an_opcode),
        cmocka_unit_test(halves_convert_exactly_and_round_to_even),
        cmocka_unit_test(a_dot_product_selects_halves_but_not_of_an_inline_constant),
        cmocka_unit_test(dpp_reads_other_lanes),
        cmocka_unit_test(inactive_lanes_are_read_only_on_request),
        cmocka_unit_test(bpermute_crosses_the_halves_only_on_gfx9_and_gfx12),
        cmocka_unit_test(parts_of_registers),
        cmocka_unit_test(a_dual_issue_reads_before_it_writes),
        cmocka_unit_test(a_counter_in_lds_moves_by_the_active_lanes),
        cmocka_unit_test(each_lane_has_its_own_word_of_lds_from_m0),
        cmocka_unit_test(floats_follow_the_mode),
        cmocka_unit_test(storage_starts_as_garbage),
        cmocka_unit_test(a_result_is_not_used_before_its_wait),
        cmocka_unit_test(an_access_outside_what_the_wave_has_is_a_fault),
        cmocka_unit_test(a_wave_that_never_ends_costs_the_step_limit),
        cmocka_unit_test(what_it_lacks_is_named_and_only_where_it_runs),
        cmocka_unit_test(a_descriptor_matters_only_to_active_lanes),
        cmocka_unit_test(random_words_do_it_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
