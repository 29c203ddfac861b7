BB0:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[0:3], s[0:1], null                            ; f4080000 f8000000
	v_mov_b32_e32 v2, 0                                         ; 7e040280
	v_mov_b32_e32 v3, v0                                        ; 7e060300
	v_lshlrev_b32_e32 v0, 3, v0                                 ; 30000083
	s_delay_alu instid0(VALU_DEP_2)                             ; bf870002
	v_mov_b32_dpp v2, v2 quad_perm:[1,2,3,0] row_mask:0xf bank_mask:0xf bound_ctrl:1 ; 7e0402fa ff083902
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_store_b64 v[2:3], v0, s[0:3], 0 offen                ; e06c0000 80400200
	s_endpgm                                                    ; bfb00000
