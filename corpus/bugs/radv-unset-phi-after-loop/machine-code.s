BB0:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[4:7], s[0:1], null                            ; f4080100 f8000000
	v_lshlrev_b32_e32 v1, 2, v0                                 ; 30020082
	s_mov_b32 s2, exec_lo                                       ; be82007e
	s_mov_b32 vcc_lo, 0                                         ; beea0080
	s_set_inst_prefetch_distance 0x2                            ; bf840002
	s_branch BB1                                                ; bfa00002
BB12:
	s_mov_b32 exec_lo, s8                                       ; befe0008
	s_mov_b32 vcc_lo, -1                                        ; beea00c1
BB1:
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1) ; bf870499
	s_and_b32 s3, vcc_lo, exec_lo                               ; 8b037e6a
	v_mov_b32_e32 v2, src_scc                                   ; 7e0402fd
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_store_b32 v2, v1, s[4:7], 0 offen                    ; e0680000 80410201
	s_mov_b32 s8, 0x55555555                                    ; be8800ff 55555555
	s_mov_b32 s9, src_scc                                       ; be8900fd
	s_and_saveexec_b32 s8, s8                                   ; be882008
	s_cbranch_execz BB7                                         ; bfa50006
BB2:
	s_load_b128 s[12:15], s[0:1], 0x10                          ; f4080300 f8000010
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_bitset0_b32 s13, 14                                       ; be8d108e
	s_buffer_load_b32 s3, s[12:15], null                        ; f42000c6 f8000000
BB7:
	s_mov_b32 exec_lo, s8                                       ; befe0008
	v_cmpx_ge_u32_e32 s9, v0                                    ; 7d9c0009
BB8:
	s_and_not1_b32 s8, s8, exec_lo                              ; 91087e08
	s_cbranch_scc1 BB12                                         ; bfa2ffe8
BB13:
	s_set_inst_prefetch_distance 0x3                            ; bf840003
	s_mov_b32 exec_lo, s2                                       ; befe0002
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	v_mov_b32_e32 v0, s3                                        ; 7e000203
	buffer_store_b32 v0, v1, s[4:7], 0 offen                    ; e0680000 80410001
	s_endpgm                                                    ; bfb00000
