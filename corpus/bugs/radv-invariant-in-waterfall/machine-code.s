BB0:
	s_mov_b32 s2, exec_lo                                       ; be82007e
	s_set_inst_prefetch_distance 0x1                            ; bf840001
BB1:
	s_mov_b32 s3, 0xaaaaaaaa                                    ; be8300ff aaaaaaaa
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	s_and_saveexec_b32 s3, s3                                   ; be832003
	s_cbranch_execz BB5                                         ; bfa5000a
BB2:
	s_mov_b32 s6, s0                                            ; be860000
	s_movk_i32 s7, 0x8000                                       ; b0078000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_load_b128 s[8:11], s[6:7], null                           ; f4080203 f8000000
	v_mov_b32_e32 v1, 1                                         ; 7e020281
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_store_b32 v1, off, s[8:11], 0 offset:12              ; e068000c 80020180
	v_mov_b32_e32 v1, s1                                        ; 7e020201
BB5:
	s_and_not1_b32 exec_lo, s3, exec_lo                         ; 917e7e03
	v_mov_b32_e32 v1, s4                                        ; 7e020204
BB7:
	s_mov_b32 exec_lo, s3                                       ; befe0003
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1) ; bf870499
	s_ctz_i32_b32 s5, exec_lo                                   ; be85087e
	s_lshl_b32 s5, 1, s5                                        ; 84050581
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	s_and_b32 exec_lo, s5, exec_lo                              ; 8b7e7e05
	s_cbranch_execz BB12                                        ; bfa5000c
BB8:
	v_lshlrev_b32_e32 v1, 4, v1                                 ; 30020284
	s_mov_b32 s6, s0                                            ; be860000
	s_movk_i32 s7, 0x8000                                       ; b0078000
	s_delay_alu instid0(VALU_DEP_1)                             ; bf870001
	v_readfirstlane_b32 s5, v1                                  ; 7e0a0501
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_load_b128 s[8:11], s[6:7], s5 offset:0x10                 ; f4080203 0a000010
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_bitset0_b32 s9, 14                                        ; be89108e
	s_buffer_load_b32 s8, s[8:11], null                         ; f4200204 f8000000
BB12:
	s_and_not1_wrexec_b32 s3, s3                                ; be833603
	s_cbranch_scc1 BB1                                          ; bfa2ffda
BB13:
	s_set_inst_prefetch_distance 0x3                            ; bf840003
	s_mov_b32 exec_lo, s2                                       ; befe0002
	s_load_b128 s[0:3], s[6:7], null                            ; f4080003 f8000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	v_dual_mov_b32 v1, s8 :: v_dual_lshlrev_b32 v0, 2, v0       ; ca220008 01000082
	buffer_store_b32 v1, v0, s[0:3], 0 offen                    ; e0680000 80400100
	s_endpgm                                                    ; bfb00000
