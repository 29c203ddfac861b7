BB0:
	s_mov_b32 s0, 0x55555555                                    ; be8003ff 55555555
	s_mov_b32 s1, 0x55555555                                    ; be8103ff 55555555
	s_and_saveexec_b64 s[0:1], s[0:1]                           ; be802400
	s_cbranch_execz BB6                                         ; bf880007
BB1:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[4:7], s[2:3], null                         ; f4080101 fa000000
	v_mov_b32_e32 v0, 1                                         ; 7e000281
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dword v0, off, s[4:7], 0                       ; e0700000 80010080
BB6:
	s_endpgm                                                    ; bf810000
