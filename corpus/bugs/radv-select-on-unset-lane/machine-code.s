BB0:
	s_mov_b32 s1, 0xaaaaaaaa                                    ; be8100ff aaaaaaaa
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	s_and_saveexec_b32 s1, s1                                   ; be812001
	s_cbranch_execz BB6                                         ; bfa5000b
BB1:
	s_mov_b32 s2, s0                                            ; be820000
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_b128 s[4:7], s[2:3], null                            ; f4080101 f8000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_bitset0_b32 s5, 14                                        ; be85108e
	s_buffer_load_b32 s2, s[4:7], null                          ; f4200082 f8000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	v_mul_f32_e64 v1, s2, 2.0                                   ; d5080001 0201e802
BB6:
	s_mov_b32 exec_lo, s1                                       ; befe0001
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[0:3], s[0:1], 0x10                            ; f4080000 f8000010
	v_cmp_neq_f32_e32 vcc_lo, 2.0, v1                           ; 7c3a02f4
	s_and_b32 s4, vcc_lo, exec_lo                               ; 8b047e6a
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1) ; bf870499
	s_cselect_b32 s5, 0, 7                                      ; 98058780
	v_dual_mov_b32 v1, s5 :: v_dual_lshlrev_b32 v0, 2, v0       ; ca220005 01000082
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_store_b32 v1, v0, s[0:3], 0 offen                    ; e0680000 80400100
	s_endpgm                                                    ; bfb00000
