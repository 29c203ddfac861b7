BB0:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[0:3], s[0:1], null                            ; f4080000 f8000000
	v_dual_mov_b32 v1, 0x7fc00000 :: v_dual_lshlrev_b32 v0, 2, v0 ; ca2200ff 01000082 7fc00000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_store_b32 v1, v0, s[0:3], 0 offen                    ; e0680000 80400100
	s_endpgm                                                    ; bfb00000
