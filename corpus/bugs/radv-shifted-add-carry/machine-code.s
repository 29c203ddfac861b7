BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx8 s[0:7], s[2:3], null                         ; f40c0001 fa000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_bitset0_b32 s5, 14                                        ; be851b8e
	s_buffer_load_dword s4, s[4:7], null                        ; f4200102 fa000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_sext_i32_i8 s4, s4                                        ; be841904
	s_ashr_i32 s5, s4, 31                                       ; 91059f04
	s_mul_hi_u32 s6, s4, 4                                      ; 9a868404
	s_mul_hi_u32 s7, 0, s4                                      ; 9a870480
	s_lshl2_add_u32 s5, s5, s6                                  ; 97850605
	s_lshl2_add_u32 s4, s4, 0                                   ; 97848004
	s_addc_u32 s5, s5, s7                                       ; 82050705
	v_lshrrev_b64 v[0:1], 0, s[4:5]                             ; d7000000 02000880
	buffer_store_dwordx2 v[0:1], off, s[0:3], 0                 ; e0740000 80000080
	s_endpgm                                                    ; bf810000
