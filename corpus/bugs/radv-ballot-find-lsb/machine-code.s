BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	v_lshlrev_b32_e32 v0, 2, v0                                 ; 34000082
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dword v0, v0, s[0:3], 0 offen glc              ; e0705000 80000000
	s_endpgm                                                    ; bf810000
