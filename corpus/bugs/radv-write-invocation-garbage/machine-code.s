BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	v_lshlrev_b32_e32 v0, 4, v0                                 ; 34000084
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dwordx4 v[0:3], v0, s[0:3], 0 offen            ; e0781000 80000000
	s_endpgm                                                    ; bf810000
