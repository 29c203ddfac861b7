BB0:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[0:3], s[0:1], null                            ; f4080000 f8000000
	v_mov_b32_e32 v3, 0                                         ; 7e060280
	v_lshlrev_b32_e32 v0, 3, v0                                 ; 30000083
	s_delay_alu instid0(VALU_DEP_2) | instskip(SKIP_1) | instid1(VALU_DEP_2) ; bf870122
	v_mov_b32_e32 v5, v3                                        ; 7e0a0303
	v_writelane_b32 v3, 0, 0                                    ; d7610003 02010080
	v_writelane_b32 v5, 0, 0                                    ; d7610005 02010080
	v_mov_b32_e32 v6, v3                                        ; 7e0c0303
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_store_b64 v[5:6], v0, s[0:3], 0 offen                ; e06c0000 80400500
	s_endpgm                                                    ; bfb00000
