BB0:
	s_movk_i32 s1, 0x8000                                       ; b0018000
	s_load_b128 s[4:7], s[0:1], null                            ; f4080100 f8000000
	v_lshlrev_b32_e32 v0, 2, v0                                 ; 30000082
	s_waitcnt lgkmcnt(0)                                        ; bf89fc07
	buffer_load_b32 v1, v0, s[4:7], 0 offen                     ; e0500000 80410100
	s_mov_b32 s2, 0x55555555                                    ; be8200ff 55555555
	s_mov_b32 s3, 0x55555555                                    ; be8300ff 55555555
	s_delay_alu instid0(SALU_CYCLE_1)                           ; bf870009
	s_and_saveexec_b64 s[2:3], s[2:3]                           ; be822102
	s_cbranch_execz BB6                                         ; bfa50003
BB1:
	s_waitcnt vmcnt(0)                                          ; bf8903f7
	v_writelane_b32 v1, 0, 1                                    ; d7610001 02010280
BB6:
	s_mov_b64 exec, s[2:3]                                      ; befe0102
	s_load_b128 s[0:3], s[0:1], 0x10                            ; f4080000 f8000010
	s_waitcnt vmcnt(0) lgkmcnt(0)                               ; bf890007
	buffer_store_b32 v1, v0, s[0:3], 0 offen                    ; e0680000 80400100
	s_endpgm                                                    ; bfb00000
