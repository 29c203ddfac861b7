BB0:
	s_mov_b32 s1, 0x55555555                                    ; be8100ff 55555555
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	s_and_saveexec_b32 s1, s1                                   ; be812001
	s_cbranch_execz BB6                                         ; bfa5000d
BB1:
	s_mov_b32 s2, s1                                            ; be820001
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b256 s[8:15], s[0:1], null                           ; f40c0200 f8000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	s_bitset0_b32 s13, 14                                       ; be8d108e
	s_buffer_load_b32 s3, s[12:15], null                        ; f42000c6 f8000000
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	v_mov_b32_e32 v0, s3                                        ; 7e000203
	buffer_store_b32 v0, off, s[8:11], 0                        ; e0680000 80020080
	s_mov_b32 s1, s2                                            ; be810002
BB6:
	s_endpgm                                                    ; bfb00000
