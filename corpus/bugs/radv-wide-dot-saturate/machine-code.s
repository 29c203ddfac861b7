BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	v_mbcnt_lo_u32_b32 v0, -1, 0                                ; d7650000 000100c1
	v_lshlrev_b32_e32 v0, 3, v0                                 ; 34000083
	v_mov_b32_e32 v2, -1                                        ; 7e0402c1
	v_bfrev_b32_e32 v3, -2                                      ; 7e0670c2
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dwordx2 v[2:3], v0, s[0:3], 0 offen glc        ; e0745000 80000200
	s_endpgm                                                    ; bf810000
