BB0:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[0:3], s[0:1], null                            ; f4080000 f8000000
	v_lshlrev_b32_e32 v0, 2, v0                                 ; 30000082
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_load_b32 v1, v0, s[0:3], 0 offen                     ; e0500000 80400100
	s_mov_b32 s4, 0xbbbbbbbb                                    ; be8400ff bbbbbbbb
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	s_and_saveexec_b32 s4, s4                                   ; be842004
	s_cbranch_execz BB6                                         ; bfa50008
BB1:
	s_waitcnt vmcnt(0)                                          ; bf8903f7
	v_cmp_ne_i32_e32 vcc_lo, 0, v1                              ; 7c8a0280
	s_wqm_b32 s5, vcc_lo                                        ; be851c6a
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	v_cndmask_b32_e64 v1, 1, 0, s5                              ; d5010001 00150081
	buffer_store_b32 v1, v0, s[0:3], 0 offen                    ; e0680000 80400100
BB6:
	s_endpgm                                                    ; bfb00000
