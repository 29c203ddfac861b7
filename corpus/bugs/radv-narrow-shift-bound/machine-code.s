BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx8 s[0:7], s[2:3], null                         ; f40c0001 fa000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_bitset0_b32 s5, 14                                        ; be851b8e
	s_buffer_load_dword s4, s[4:7], null                        ; f4200102 fa000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_sext_i32_i8 s4, s4                                        ; be841904
	s_ashr_i32 s4, s4, 4                                        ; 91048404
	s_bfe_u32 s4, s4, 0x80000                                   ; 9384ff04 00080000
	v_mov_b32_e32 v0, s4                                        ; 7e000204
	buffer_store_dword v0, off, s[0:3], 0                       ; e0700000 80000080
	s_endpgm                                                    ; bf810000
