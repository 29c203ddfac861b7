BB0:
	s_mov_b32 s1, 0xaaaaaaaa                                    ; be8100ff aaaaaaaa
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	s_and_saveexec_b32 s1, s1                                   ; be812001
	s_cbranch_execz BB6                                         ; bfa50008
BB1:
	s_mov_b32 s2, s0                                            ; be820000
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_b128 s[4:7], s[2:3], null                            ; f4080101 f8000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_bitset0_b32 s5, 14                                        ; be85108e
	s_buffer_load_b32 s2, s[4:7], null                          ; f4200082 f8000000
BB6:
	s_mov_b32 exec_lo, s1                                       ; befe0001
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[4:7], s[0:1], 0x10                            ; f4080100 f8000010
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_max_u32 s2, s2, 9                                         ; 8a828902
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1) ; bf870499
	s_pack_ll_b32_b16 s2, s2, 0                                 ; 99028002
	v_dual_mov_b32 v1, s2 :: v_dual_lshlrev_b32 v0, 2, v0       ; ca220002 01000082
	buffer_store_b32 v1, v0, s[4:7], 0 offen                    ; e0680000 80410100
	s_endpgm                                                    ; bfb00000
