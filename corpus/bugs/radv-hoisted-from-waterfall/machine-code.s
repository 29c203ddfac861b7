BB0:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[0:3], s[0:1], null                            ; f4080000 f8000000
	v_lshlrev_b32_e32 v1, 2, v0                                 ; 30020082
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_load_b32 v2, v1, s[0:3], 0 offen                     ; e0500000 80400201
	s_mov_b32 s4, exec_lo                                       ; be84007e
	s_waitcnt vmcnt(0)                                          ; bf8903f7
	v_lshl_add_u32 v2, v0, 1, v2                                ; d6460002 04090300
	s_nop 0                                                     ; bf800000
	(then repeated 4 times)
BB1:
	s_ctz_i32_b32 s5, exec_lo                                   ; be85087e
	s_delay_alu instid0(SALU_CYCLE_1) | instskip(NEXT) | instid1(SALU_CYCLE_1) ; bf870499
	s_lshl_b32 s5, 1, s5                                        ; 84050581
	s_and_saveexec_b32 s5, s5                                   ; be852005
	s_cbranch_execz BB6                                         ; bfa50003
BB2:
	v_mov_b32_e32 v0, 1                                         ; 7e000281
	buffer_store_b32 v0, v1, s[0:3], 0 offen offset:8           ; e0680008 80400001
BB6:
	s_and_not1_wrexec_b32 s5, s5                                ; be853605
	s_cbranch_scc1 BB1                                          ; bfa2fff6
BB7:
	s_mov_b32 exec_lo, s4                                       ; befe0004
	v_mov_b32_e32 v3, 0                                         ; 7e060280
	v_readfirstlane_b32 s4, v2                                  ; 7e080502
	s_delay_alu instid0(VALU_DEP_2)                             ; bf870002
	v_readfirstlane_b32 s5, v3                                  ; 7e0a0503
	v_cndmask_b32_e64 v0, 0, 1, s4                              ; d5010000 00110280
	buffer_store_b32 v0, v1, s[0:3], 0 offen                    ; e0680000 80400001
	s_endpgm                                                    ; bfb00000
