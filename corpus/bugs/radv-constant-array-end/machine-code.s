BB0:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[0:3], s[0:1], 0x0                             ; f4004000 f8000000
	s_mov_b32 s4, 0xaaaaaaaa                                    ; be8400ff aaaaaaaa
	s_mov_b32 s5, 0xaaaaaaaa                                    ; be8500ff aaaaaaaa
	s_mov_b32 s6, 18                                            ; be860092
	s_mov_b32 s7, 0x30016fac                                    ; be8700ff 30016fac
	v_cndmask_b32_e64 v1, 0, 12, s[4:5]                         ; d5010001 00111880
	s_getpc_b64 s[4:5]                                          ; be844700
	s_wait_alu 0xfffe                                           ; bf88fffe
	s_sext_i32_i16 s5, s5                                       ; be850f05
	s_add_co_u32 s4, s4, 0x78                                   ; 8004ff04 00000078
	buffer_load_b64 v[2:3], v1, s[4:7], null offen              ; c405407c 40800802 00000001
	v_lshlrev_b32_e32 v0, 4, v0                                 ; 30000084
	s_wait_loadcnt 0x0                                          ; bfc00000
	v_alignbyte_b32 v2, v3, v2, v1.l                            ; d6170002 04060503
	v_alignbyte_b32 v3, v3, v3, v1.l                            ; d6170003 04060703
	s_delay_alu instid0(VALU_DEP_2)                             ; bf870002
	v_fma_mix_f32 v4, v2, 1.0, neg(0) op_sel_hi:[1,0,0]         ; cc200004 8a01e502
	v_fma_mix_f32 v5, v2, 1.0, neg(0) op_sel:[1,0,0] op_sel_hi:[1,0,0] ; cc200805 8a01e502
	v_fma_mix_f32 v6, v3, 1.0, neg(0) op_sel_hi:[1,0,0]         ; cc200006 8a01e503
	s_wait_kmcnt 0x0                                            ; bfc70000
	buffer_store_b96 v[4:6], v0, s[0:3], null offen             ; c407007c 40800004 00000000
	s_endpgm                                                    ; bfb00000

/* constant data */
[000000] 4400c600 0000c500 00000000 c600bc00 0000c000
