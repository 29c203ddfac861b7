BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[4:7], s[2:3], null                         ; f4080101 fa000000
	v_lshlrev_b32_e32 v0, 2, v0                                 ; 34000082
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dword v0, v0, s[4:7], 0 offen                   ; e0301000 80010000
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_lshl_add_u32 v0, v0, 4, 16                                ; d7460000 02410900
	v_readfirstlane_b32 s0, v0                                  ; 7e000500
	s_load_dwordx4 s[0:3], s[2:3], s0                           ; f4080001 00000000
	v_mov_b32_e32 v0, 1                                         ; 7e000281
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_atomic_or v0, off, s[0:3], 0                         ; e0e80000 80000080
	s_endpgm                                                    ; bf810000
