BB0:
	s_mov_b64 s[0:1], exec                                      ; be80047e
	v_cmpx_lt_u32_e32 0, v0                                     ; 7da20080
	s_cbranch_execz BB3                                         ; bf88000a
BB1:
	s_mov_b32 s4, s2                                            ; be840302
	s_movk_i32 s5, 0x8000                                       ; b0058000
	s_load_dwordx4 s[4:7], s[4:5], null                         ; f4080102 fa000000
	v_lshlrev_b32_e32 v1, 2, v0                                 ; 34020082
	v_mov_b32_e32 v2, 0                                         ; 7e040280
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dword v2, v1, s[4:7], 0 offen glc              ; e0705000 80010201
	v_mov_b32_e32 v1, 0                                         ; 7e020280
BB3:
	s_andn2_b64 exec, s[0:1], exec                              ; 8afe7e00
BB4:
	s_mov_b64 s[4:5], exec                                      ; be84047e
	v_cmpx_ne_i32_e32 0, v0                                     ; 7d2a0080
BB5:
	s_ff1_i32_b64 s3, exec                                      ; be83147e
	v_mov_b32_e32 v1, 0                                         ; 7e020280
	s_brev_b32 m0, 1                                            ; befc0b81
	v_writelane_b32 v1, m0, s3                                  ; d7610001 0000067c
BB7:
	s_andn2_b64 exec, s[4:5], exec                              ; 8afe7e04
BB8:
	v_mov_b32_e32 v1, 0                                         ; 7e020280
BB10:
BB12:
	s_mov_b64 exec, s[0:1]                                      ; befe0400
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	v_lshlrev_b32_e32 v0, 2, v0                                 ; 34000082
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dword v1, v0, s[0:3], 0 offen glc              ; e0705000 80000100
	s_endpgm                                                    ; bf810000
