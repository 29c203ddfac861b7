BB0:
	s_mov_b32 s2, 0xaaaaaaaa                                    ; be8200ff aaaaaaaa
	s_mov_b32 s3, 0xaaaaaaaa                                    ; be8300ff aaaaaaaa
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	s_and_saveexec_b64 s[2:3], s[2:3]                           ; be822102
	s_cbranch_execz BB6                                         ; bfa50007
BB1:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[4:7], s[0:1], null                            ; f4080100 f8000000
	v_mov_b32_e32 v0, 1                                         ; 7e000281
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_store_b32 v0, off, s[4:7], 0                         ; e0680000 80010080
BB6:
	s_endpgm                                                    ; bfb00000
