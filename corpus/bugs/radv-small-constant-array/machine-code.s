BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx4 s[4:7], s[2:3], 0x10                         ; f4080101 fa000010
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_buffer_load_dword s4, s[4:7], 0x4                         ; f4200102 fa000004
	v_mbcnt_lo_u32_b32 v0, -1, 0                                ; d7650000 000100c1
	v_mov_b32_e32 v3, 0                                         ; 7e060280
	v_mbcnt_hi_u32_b32 v0, -1, v0                               ; d7660000 000200c1
	v_lshlrev_b32_e32 v0, 3, v0                                 ; 34000083
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_lshl_b32 s4, s4, 1                                        ; 8f048104
	s_pack_ll_b32_b16 s4, s4, 2                                 ; 99048204
	s_bfe_u32 s4, 24, s4                                        ; 93840498
	v_mov_b32_e32 v2, s4                                        ; 7e040204
	buffer_store_dwordx2 v[2:3], v0, s[0:3], 0 offen            ; e0741000 80000200
	s_endpgm                                                    ; bf810000

/* constant data */
[000000] 00000000 00000000 00000002 00000000 00000001 00000000 ffffffff ffffffff
