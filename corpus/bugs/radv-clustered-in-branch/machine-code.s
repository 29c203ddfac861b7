BB0:
	s_mov_b32 s2, 0x55555555                                    ; be8200ff 55555555
	s_mov_b32 s3, 0x55555555                                    ; be8300ff 55555555
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	s_and_saveexec_b64 s[2:3], s[2:3]                           ; be822102
	s_cbranch_execz BB6                                         ; bfa50013
BB1:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[4:7], s[0:1], 0x0                             ; f4004100 f8000000
	v_mov_b32_e32 v0, 1                                         ; 7e000281
	s_or_saveexec_b64 s[8:9], -1                                ; be8823c1
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1) ; bf870091
	v_cndmask_b32_e64 v47, -1, v0, s[8:9]                       ; d501002f 002200c1
	v_and_b32_dpp v47, v47, v47 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf fi:1 ; 365e5efa ff04b12f
	s_mov_b64 exec, s[8:9]                                      ; befe0108
	s_delay_alu instid0(VALU_DEP_1) | instskip(NEXT) | instid1(VALU_DEP_1) ; bf870091
	v_readlane_b32 s0, v47, 63                                  ; d7600000 02017f2f
	v_mov_b32_e32 v1, s0                                        ; 7e020200
	s_wait_kmcnt 0x0                                            ; bfc70000
	buffer_store_b32 v1, off, s[4:7], null                      ; c406807c 00800801 00000000
BB6:
	s_endpgm                                                    ; bfb00000
