BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_clause 0x1                                                ; bfa10001
	s_load_dwordx4 s[4:7], s[2:3], 0x10                         ; f4080101 fa000010
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_buffer_load_dwordx4 s[4:7], s[4:7], null                  ; f4280102 fa000000
	v_mbcnt_lo_u32_b32 v0, -1, 0                                ; d7650000 000100c1
	v_mbcnt_hi_u32_b32 v0, -1, v0                               ; d7660000 000200c1
	v_lshlrev_b32_e32 v0, 4, v0                                 ; 34000084
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_bfe_u32 s7, s7, 0x80000                                   ; 9387ff07 00080000
	s_bitcmp0_b32 s7, 0                                         ; bf0c8007
	s_mov_b32 s7, src_scc                                       ; be8703fd
	s_bfe_u32 s4, s4, 0x80000                                   ; 9384ff04 00080000
	s_bfe_u32 s5, s5, 0x80000                                   ; 9385ff05 00080000
	s_bfe_u32 s6, s6, 0x80000                                   ; 9386ff06 00080000
	v_mov_b32_e32 v7, s7                                        ; 7e0e0207
	s_bitcmp0_b32 s4, 0                                         ; bf0c8004
	s_mov_b32 s8, src_scc                                       ; be8803fd
	s_bitcmp0_b32 s5, 0                                         ; bf0c8005
	s_mov_b32 s9, src_scc                                       ; be8903fd
	s_bitcmp0_b32 s6, 0                                         ; bf0c8006
	v_lshrrev_b64 v[4:5], 0, s[8:9]                             ; d7000004 00001080
	v_mov_b32_e32 v6, src_scc                                   ; 7e0c02fd
	buffer_store_dwordx4 v[4:7], v0, s[0:3], 0 offen            ; e0781000 80000400
	s_endpgm                                                    ; bf810000
