BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	s_ff1_i32_b64 s4, exec                                      ; be84147e
	v_mov_b32_e32 v1, 0                                         ; 7e020280
	s_brev_b32 m0, 1                                            ; befc0b81
	v_lshlrev_b32_e32 v0, 2, v0                                 ; 34000082
	v_writelane_b32 v1, m0, s4                                  ; d7610001 0000087c
	v_mul_u32_u24_e32 v1, 33, v1                                ; 160202a1
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dword v1, v0, s[0:3], 0 offen                  ; e0701000 80000100
	s_endpgm                                                    ; bf810000
