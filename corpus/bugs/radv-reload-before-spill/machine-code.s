BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[4:7], s[2:3], 0x20                         ; c00a0101 00000020
	v_lshlrev_b32_e32 v1, 5, v0                                 ; 24020085
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dwordx4 v[4:7], v1, s[4:7], 0 offen             ; e05c1000 80010401
	buffer_load_dwordx4 v[8:11], v1, s[4:7], 0 offen offset:16  ; e05c1010 80010801
	s_load_dwordx8 s[8:15], s[2:3], 0x0                         ; c00e0201 00000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_load_dwordx4 v[12:15], v1, s[12:15], 0 offen         ; e05c1000 80030c01
	buffer_load_dwordx4 v[16:19], v1, s[12:15], 0 offen offset:16 ; e05c1010 80031001
	s_buffer_load_dword s0, s[8:11], 0x0                        ; c0220004 00000000
	v_mov_b32_e32 v2, 0xa691b5bb                                ; 7e0402ff a691b5bb
	v_mov_b32_e32 v3, 0xfb957752                                ; 7e0602ff fb957752
	v_mov_b32_e32 v20, 0xd81955fd                               ; 7e2802ff d81955fd
	v_mov_b32_e32 v21, 0x19ec3e27                               ; 7e2a02ff 19ec3e27
	v_mov_b32_e32 v22, 0x9ef914f2                               ; 7e2c02ff 9ef914f2
	v_mov_b32_e32 v23, 0x61feeb0d                               ; 7e2e02ff 61feeb0d
	v_mov_b32_e32 v24, 0x239ec985                               ; 7e3002ff 239ec985
	v_mov_b32_e32 v25, 0xce7d2815                               ; 7e3202ff ce7d2815
	v_mov_b32_e32 v26, 0x9ce099df                               ; 7e3402ff 9ce099df
	v_mov_b32_e32 v27, 0xe57c108a                               ; 7e3602ff e57c108a
	v_mov_b32_e32 v28, 0x636099a3                               ; 7e3802ff 636099a3
	v_mov_b32_e32 v29, 0xbe1c8f2b                               ; 7e3a02ff be1c8f2b
	v_mov_b32_e32 v30, 0x1d070b99                               ; 7e3c02ff 1d070b99
	v_mov_b32_e32 v31, 0xa71ebc92                               ; 7e3e02ff a71ebc92
	v_mov_b32_e32 v32, 0xc245dc50                               ; 7e4002ff c245dc50
	v_mov_b32_e32 v33, 0x27e72045                               ; 7e4202ff 27e72045
	v_mov_b32_e32 v34, 0x5c2bde72                               ; 7e4402ff 5c2bde72
	v_mov_b32_e32 v35, 0x7f5a1719                               ; 7e4602ff 7f5a1719
	v_mov_b32_e32 v36, 0xa3cba18d                               ; 7e4802ff a3cba18d
	v_mov_b32_e32 v37, 0xe4f18a75                               ; 7e4a02ff e4f18a75
	v_mov_b32_e32 v38, 0x704950e9                               ; 7e4c02ff 704950e9
	v_mov_b32_e32 v39, 0x7cb83f8b                               ; 7e4e02ff 7cb83f8b
	v_mov_b32_e32 v40, 0xb0782d5                                ; 7e5002ff 0b0782d5
	v_mov_b32_e32 v41, 0x9253474a                               ; 7e5202ff 9253474a
	v_mov_b32_e32 v42, 0x2e600c5f                               ; 7e5402ff 2e600c5f
	v_mov_b32_e32 v43, 0xf35559e4                               ; 7e5602ff f35559e4
	v_mov_b32_e32 v44, 0xce60eb9e                               ; 7e5802ff ce60eb9e
	v_mov_b32_e32 v45, 0x2534924a                               ; 7e5a02ff 2534924a
	v_mov_b32_e32 v46, 0xad3d8921                               ; 7e5c02ff ad3d8921
	v_mov_b32_e32 v47, 0xb8191f57                               ; 7e5e02ff b8191f57
	v_mov_b32_e32 v48, 0x5956cb47                               ; 7e6002ff 5956cb47
	v_mov_b32_e32 v49, 0xe13e6c10                               ; 7e6202ff e13e6c10
	v_mov_b32_e32 v50, 0xfc898788                               ; 7e6402ff fc898788
	v_mov_b32_e32 v51, 0x996f8c56                               ; 7e6602ff 996f8c56
	v_mov_b32_e32 v52, 0x7de26be4                               ; 7e6802ff 7de26be4
	v_mov_b32_e32 v53, 0x82753492                               ; 7e6a02ff 82753492
	v_mov_b32_e32 v54, 0x5dabe19a                               ; 7e6c02ff 5dabe19a
	v_mov_b32_e32 v55, 0xc4406f8d                               ; 7e6e02ff c4406f8d
	v_mov_b32_e32 v56, 0xc01caa56                               ; 7e7002ff c01caa56
	v_mov_b32_e32 v57, 0xdcbbef75                               ; 7e7202ff dcbbef75
	v_mov_b32_e32 v58, 0xfbc0233f                               ; 7e7402ff fbc0233f
	v_mov_b32_e32 v59, 0x7e5d942c                               ; 7e7602ff 7e5d942c
	v_mov_b32_e32 v60, 0x5f4157e9                               ; 7e7802ff 5f4157e9
	v_mov_b32_e32 v61, 0xcbabc8af                               ; 7e7a02ff cbabc8af
	v_mov_b32_e32 v62, 0x73a5d175                               ; 7e7c02ff 73a5d175
	v_mov_b32_e32 v63, 0xc745eaf8                               ; 7e7e02ff c745eaf8
	v_mov_b32_e32 v64, 0xf8f43ce7                               ; 7e8002ff f8f43ce7
	v_mov_b32_e32 v65, 0x1402f276                               ; 7e8202ff 1402f276
	v_mov_b32_e32 v66, 0x694dd315                               ; 7e8402ff 694dd315
	v_mov_b32_e32 v67, 0xe90f9fca                               ; 7e8602ff e90f9fca
	v_mov_b32_e32 v68, 0xdd75befd                               ; 7e8802ff dd75befd
	v_mov_b32_e32 v69, 0xaed5495c                               ; 7e8a02ff aed5495c
	v_mov_b32_e32 v70, 0xfc8033f8                               ; 7e8c02ff fc8033f8
	v_mov_b32_e32 v71, 0x3974627e                               ; 7e8e02ff 3974627e
	v_mov_b32_e32 v72, 0x83e743e6                               ; 7e9002ff 83e743e6
	v_mov_b32_e32 v73, 0xe7ab3879                               ; 7e9202ff e7ab3879
	s_waitcnt vmcnt(3)                                          ; bf8c3f73
	v_xor_b32_e32 v74, 0xc6d28c78, v4                           ; 2a9408ff c6d28c78
	v_xor_b32_e32 v75, 0x9ce604cd, v5                           ; 2a960aff 9ce604cd
	v_add_co_u32_e32 v76, vcc, 0x9df0cfa8, v74                  ; 329894ff 9df0cfa8
	v_addc_co_u32_e32 v50, vcc, v75, v50, vcc                   ; 3864654b
	v_xor_b32_e32 v77, 0xc6d28c78, v76                          ; 2a9a98ff c6d28c78
	v_xor_b32_e32 v78, 0x9ce604cd, v50                          ; 2a9c64ff 9ce604cd
	v_add_co_u32_e32 v79, vcc, 0xb002af28, v77                  ; 329e9aff b002af28
	v_addc_co_u32_e32 v51, vcc, v51, v78, vcc                   ; 38669d33
	v_xor_b32_e32 v80, 0x36d83bb0, v79                          ; 2aa09eff 36d83bb0
	v_xor_b32_e32 v92, 0x5fbd18f8, v6                           ; 2ab80cff 5fbd18f8
	v_xor_b32_e32 v81, 0x3868a149, v51                          ; 2aa266ff 3868a149
	v_xor_b32_e32 v93, 0x1c9f451f, v7                           ; 2aba0eff 1c9f451f
	v_add_co_u32_e32 v82, vcc, 0xdd79eb08, v80                  ; 32a4a0ff dd79eb08
	v_addc_co_u32_e32 v52, vcc, v52, v81, vcc                   ; 3868a334
	v_xor_b32_e32 v83, 0x8761ea88, v82                          ; 2aa6a4ff 8761ea88
	v_xor_b32_e32 v84, 0xdfe156f2, v52                          ; 2aa868ff dfe156f2
	v_add_co_u32_e32 v85, vcc, 0xe86e2fb8, v83                  ; 32aaa6ff e86e2fb8
	v_addc_co_u32_e32 v53, vcc, v53, v84, vcc                   ; 386aa935
	v_xor_b32_e32 v86, 0xab086010, v85                          ; 2aacaaff ab086010
	v_xor_b32_e32 v87, 0xa613fe18, v53                          ; 2aae6aff a613fe18
	v_add_co_u32_e32 v88, vcc, 0x623fa5c0, v86                  ; 32b0acff 623fa5c0
	v_addc_co_u32_e32 v54, vcc, v54, v87, vcc                   ; 386caf36
	v_xor_b32_e32 v89, 0x42aa4a8, v88                           ; 2ab2b0ff 042aa4a8
	v_xor_b32_e32 v90, 0x2c2909b0, v54                          ; 2ab46cff 2c2909b0
	v_add_co_u32_e32 v91, vcc, 0xac83ad0, v89                   ; 32b6b2ff 0ac83ad0
	v_addc_co_u32_e32 v55, vcc, v55, v90, vcc                   ; 386eb537
	v_add_co_u32_e32 v94, vcc, 0x68cf3a8, v92                   ; 32bcb8ff 068cf3a8
	v_addc_co_u32_e32 v56, vcc, v93, v56, vcc                   ; 3870715d
	v_xor_b32_e32 v95, 0x5fbd18f8, v94                          ; 2abebcff 5fbd18f8
	v_xor_b32_e32 v96, 0x1c9f451f, v56                          ; 2ac070ff 1c9f451f
	v_add_co_u32_e32 v97, vcc, 0xc4688ba8, v95                  ; 32c2beff c4688ba8
	v_addc_co_u32_e32 v57, vcc, v57, v96, vcc                   ; 3872c139
	v_xor_b32_e32 v98, 0x20e5b2b0, v97                          ; 2ac4c2ff 20e5b2b0
	v_xor_b32_e32 v99, 0x799c8955, v57                          ; 2ac672ff 799c8955
	s_waitcnt vmcnt(2)                                          ; bf8c3f72
	v_xor_b32_e32 v110, 0xe13e5c28, v8                          ; 2adc10ff e13e5c28
	v_xor_b32_e32 v111, 0x53a01982, v9                          ; 2ade12ff 53a01982
	v_add_co_u32_e32 v100, vcc, 0x1bd28b08, v98                 ; 32c8c4ff 1bd28b08
	v_addc_co_u32_e32 v58, vcc, v58, v99, vcc                   ; 3874c73a
	v_xor_b32_e32 v101, 0xdd8e2f08, v100                        ; 2acac8ff dd8e2f08
	v_xor_b32_e32 v102, 0x5f20bce2, v58                         ; 2acc74ff 5f20bce2
	v_add_co_u32_e32 v103, vcc, 0x353079b8, v101                ; 32cecaff 353079b8
	v_addc_co_u32_e32 v59, vcc, v59, v102, vcc                  ; 3876cd3b
	v_xor_b32_e32 v104, 0xe9bdf490, v103                        ; 2ad0ceff e9bdf490
	v_xor_b32_e32 v105, 0x9b649fc5, v59                         ; 2ad276ff 9b649fc5
	v_add_co_u32_e32 v106, vcc, 0x83a1a740, v104                ; 32d4d0ff 83a1a740
	v_addc_co_u32_e32 v60, vcc, v60, v105, vcc                  ; 3878d33c
	v_xor_b32_e32 v107, 0xd6ce7b28, v106                        ; 2ad6d4ff d6ce7b28
	v_xor_b32_e32 v108, 0x21873439, v60                         ; 2ad878ff 21873439
	v_add_co_u32_e32 v109, vcc, 0x95e5b5d0, v107                ; 32dad6ff 95e5b5d0
	v_addc_co_u32_e32 v61, vcc, v61, v108, vcc                  ; 387ad93d
	v_add_co_u32_e32 v112, vcc, 0xfdb01918, v110                ; 32e0dcff fdb01918
	v_addc_co_u32_e32 v62, vcc, v111, v62, vcc                  ; 387c7d6f
	v_xor_b32_e32 v113, 0xe13e5c28, v112                        ; 2ae2e0ff e13e5c28
	v_xor_b32_e32 v114, 0x53a01982, v62                         ; 2ae47cff 53a01982
	v_add_co_u32_e32 v115, vcc, 0x948db7f8, v113                ; 32e6e2ff 948db7f8
	v_addc_co_u32_e32 v63, vcc, v63, v114, vcc                  ; 387ee53f
	v_xor_b32_e32 v116, 0x32cbdbd0, v115                        ; 2ae8e6ff 32cbdbd0
	v_xor_b32_e32 v128, 0x810772f8, v10                         ; 2b0014ff 810772f8
	v_xor_b32_e32 v117, 0x2371c96b, v63                         ; 2aea7eff 2371c96b
	v_xor_b32_e32 v129, 0xd15f8a5f, v11                         ; 2b0216ff d15f8a5f
	v_add_co_u32_e32 v118, vcc, 0xb61f8558, v116                ; 32ece8ff b61f8558
	v_addc_co_u32_e32 v64, vcc, v64, v117, vcc                  ; 3880eb40
	v_xor_b32_e32 v119, 0xce8123d8, v118                        ; 2aeeecff ce8123d8
	v_xor_b32_e32 v120, 0x9cbfde74, v64                         ; 2af080ff 9cbfde74
	v_add_co_u32_e32 v121, vcc, 0xa417a188, v119                ; 32f2eeff a417a188
	v_addc_co_u32_e32 v65, vcc, v65, v120, vcc                  ; 3882f141
	v_xor_b32_e32 v122, 0x40f1a890, v121                        ; 2af4f2ff 40f1a890
	v_xor_b32_e32 v123, 0x844c4360, v65                         ; 2af682ff 844c4360
	v_add_co_u32_e32 v124, vcc, 0x13669c40, v122                ; 32f8f4ff 13669c40
	v_addc_co_u32_e32 v66, vcc, v66, v123, vcc                  ; 3884f742
	v_xor_b32_e32 v125, 0xad1b9b18, v124                        ; 2afaf8ff ad1b9b18
	v_xor_b32_e32 v126, 0x745555ea, v66                         ; 2afc84ff 745555ea
	v_add_co_u32_e32 v127, vcc, 0xadf6d4f0, v125                ; 32fefaff adf6d4f0
	v_addc_co_u32_e32 v67, vcc, v67, v126, vcc                  ; 3886fd43
	v_add_co_u32_e32 v130, vcc, 0x4fc957f8, v128                ; 330500ff 4fc957f8
	v_addc_co_u32_e32 v68, vcc, v129, v68, vcc                  ; 38888981
	v_xor_b32_e32 v131, 0x810772f8, v130                        ; 2b0704ff 810772f8
	v_xor_b32_e32 v132, 0xd15f8a5f, v68                         ; 2b0888ff d15f8a5f
	v_add_co_u32_e32 v133, vcc, 0x431694e8, v131                ; 330b06ff 431694e8
	s_waitcnt vmcnt(1)                                          ; bf8c3f71
	v_xor_b32_e32 v145, 0x52147f80, v12                         ; 2b2218ff 52147f80
	v_addc_co_u32_e32 v69, vcc, v69, v132, vcc                  ; 388b0945
	v_xor_b32_e32 v146, 0x9ef914f2, v13                         ; 2b241aff 9ef914f2
	v_xor_b32_e32 v134, 0x4a3ea7d0, v133                        ; 2b0d0aff 4a3ea7d0
	v_xor_b32_e32 v135, 0xdd3555bb, v69                         ; 2b0e8aff dd3555bb
	v_add_co_u32_e32 v136, vcc, 0xafc659d8, v134                ; 33110cff afc659d8
	v_addc_co_u32_e32 v70, vcc, v70, v135, vcc                  ; 388d0f46
	v_xor_b32_e32 v137, 0x1b3614c8, v136                        ; 2b1310ff 1b3614c8
	v_xor_b32_e32 v138, 0xcae11f97, v70                         ; 2b148cff cae11f97
	v_add_co_u32_e32 v139, vcc, 0x1a271fe8, v137                ; 331712ff 1a271fe8
	v_addc_co_u32_e32 v71, vcc, v71, v138, vcc                  ; 388f1547
	v_xor_b32_e32 v140, 0xc9009b20, v139                        ; 2b1916ff c9009b20
	v_xor_b32_e32 v141, 0xe6b1eb9f, v71                         ; 2b1a8eff e6b1eb9f
	v_add_co_u32_e32 v142, vcc, 0xdca2fd50, v140                ; 331d18ff dca2fd50
	v_addc_co_u32_e32 v72, vcc, v72, v141, vcc                  ; 38911b48
	v_add_co_u32_e32 v147, vcc, 0x64cc4430, v145                ; 332722ff 64cc4430
	v_xor_b32_e32 v143, 0x336c8c48, v142                        ; 2b1f1cff 336c8c48
	v_xor_b32_e32 v144, 0xdd3e0f2e, v72                         ; 2b2090ff dd3e0f2e
	v_xor_b32_e32 v157, 0x64c35c20, v12                         ; 2b3a18ff 64c35c20
	v_xor_b32_e32 v158, 0x996f8c56, v13                         ; 2b3c1aff 996f8c56
	v_addc_co_u32_e32 v2, vcc, v2, v146, vcc                    ; 38052502
	v_xor_b32_e32 v148, 0x42462f38, v147                        ; 2b2926ff 42462f38
	v_xor_b32_e32 v149, 0x247421a0, v2                          ; 2b2a04ff 247421a0
	v_add_co_u32_e32 v150, vcc, 0xc527c5b0, v148                ; 332d28ff c527c5b0
	v_addc_co_u32_e32 v3, vcc, v3, v149, vcc                    ; 38072b03
	v_xor_b32_e32 v151, 0xad95f568, v150                        ; 2b2f2cff ad95f568
	v_xor_b32_e32 v152, 0x7e0aabe5, v3                          ; 2b3006ff 7e0aabe5
	v_add_co_u32_e32 v153, vcc, 0x69d9578, v151                 ; 33332eff 069d9578
	v_addc_co_u32_e32 v20, vcc, v20, v152, vcc                  ; 38293114
	v_xor_b32_e32 v154, 0x68dd3b38, v153                        ; 2b3532ff 68dd3b38
	v_xor_b32_e32 v155, 0x35c53797, v20                         ; 2b3628ff 35c53797
	v_add_co_u32_e32 v156, vcc, 0x6cf79f90, v154                ; 333934ff 6cf79f90
	v_addc_co_u32_e32 v21, vcc, v21, v155, vcc                  ; 382b3715
	v_add_co_u32_e32 v159, vcc, 0x86d58c88, v157                ; 333f3aff 86d58c88
	v_xor_b32_e32 v171, 0x664a0ca0, v14                         ; 2b561cff 664a0ca0
	v_xor_b32_e32 v160, 0xeba1d0b8, v159                        ; 2b413eff eba1d0b8
	v_xor_b32_e32 v172, 0xdcbbef75, v15                         ; 2b581eff dcbbef75
	v_addc_co_u32_e32 v22, vcc, v22, v158, vcc                  ; 382d3d16
	v_xor_b32_e32 v173, 0xfe5fa000, v14                         ; 2b5a1cff fe5fa000
	v_xor_b32_e32 v174, 0x9ce099df, v15                         ; 2b5c1eff 9ce099df
	v_add_co_u32_e32 v162, vcc, 0xa9e7ff80, v160                ; 334540ff a9e7ff80
	v_xor_b32_e32 v161, 0x458acaad, v22                         ; 2b422cff 458acaad
	v_xor_b32_e32 v163, 0x6f0fc530, v162                        ; 2b4744ff 6f0fc530
	v_addc_co_u32_e32 v23, vcc, v23, v161, vcc                  ; 382f4317
	v_add_co_u32_e32 v165, vcc, 0xc29a3058, v163                ; 334b46ff c29a3058
	v_xor_b32_e32 v164, 0x5d946260, v23                         ; 2b482eff 5d946260
	v_xor_b32_e32 v166, 0xc937c5d0, v165                        ; 2b4d4aff c937c5d0
	v_addc_co_u32_e32 v24, vcc, v24, v164, vcc                  ; 38314918
	v_add_co_u32_e32 v168, vcc, 0xa1eafee8, v166                ; 33514cff a1eafee8
	v_xor_b32_e32 v167, 0xfbb81f82, v24                         ; 2b4e30ff fbb81f82
	v_xor_b32_e32 v169, v156, v168                              ; 2b53519c
	v_addc_co_u32_e32 v25, vcc, v25, v167, vcc                  ; 38334f19
	v_add_co_u32_e32 v175, vcc, 0x5c7d2708, v171                ; 335f56ff 5c7d2708
	v_xor_b32_e32 v170, v21, v25                                ; 2b543315
	v_addc_co_u32_e32 v26, vcc, v26, v172, vcc                  ; 3835591a
	v_add_co_u32_e32 v176, vcc, 0xdeba12b0, v173                ; 33615aff deba12b0
	v_xor_b32_e32 v177, 0x3b3739b8, v175                        ; 2b635eff 3b3739b8
	v_xor_b32_e32 v178, 0x825caa6a, v26                         ; 2b6434ff 825caa6a
	v_addc_co_u32_e32 v27, vcc, v27, v174, vcc                  ; 38375d1b
	v_xor_b32_e32 v179, 0xfa8c9db8, v176                        ; 2b6760ff fa8c9db8
	v_add_co_u32_e32 v181, vcc, 0xc1bba400, v177                ; 336b62ff c1bba400
	v_xor_b32_e32 v180, 0xe13c33c9, v27                         ; 2b6836ff e13c33c9
	v_addc_co_u32_e32 v28, vcc, v28, v178, vcc                  ; 3839651c
	v_add_co_u32_e32 v182, vcc, 0x2702b2b0, v179                ; 336d66ff 2702b2b0
	v_xor_b32_e32 v183, 0xe8be56b0, v181                        ; 2b6f6aff e8be56b0
	v_xor_b32_e32 v184, 0x217d28ce, v28                         ; 2b7038ff 217d28ce
	v_addc_co_u32_e32 v29, vcc, v29, v180, vcc                  ; 383b691d
	v_xor_b32_e32 v185, 0x5c332c68, v182                        ; 2b736cff 5c332c68
	v_add_co_u32_e32 v187, vcc, 0xb48d7ad8, v183                ; 33776eff b48d7ad8
	v_xor_b32_e32 v197, v91, v156                               ; 2b8b395b
	v_xor_b32_e32 v186, 0x3c7a2357, v29                         ; 2b743aff 3c7a2357
	v_xor_b32_e32 v198, v55, v21                                ; 2b8c2b37
	v_addc_co_u32_e32 v30, vcc, v30, v184, vcc                  ; 383d711e
	v_add_co_u32_e32 v188, vcc, 0xb58ed8f8, v185                ; 337972ff b58ed8f8
	v_xor_b32_e32 v189, 0x6a1c53d0, v187                        ; 2b7b76ff 6a1c53d0
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	v_xor_b32_e32 v201, 0xdeee7540, v16                         ; 2b9220ff deee7540
	v_xor_b32_e32 v202, 0xc745eaf8, v17                         ; 2b9422ff c745eaf8
	v_xor_b32_e32 v203, 0xd45de160, v16                         ; 2b9620ff d45de160
	v_xor_b32_e32 v190, 0xc425c82c, v30                         ; 2b7c3cff c425c82c
	v_addc_co_u32_e32 v31, vcc, v31, v186, vcc                  ; 383f751f
	v_xor_b32_e32 v191, 0x39308038, v188                        ; 2b7f78ff 39308038
	v_xor_b32_e32 v204, 0x5c2bde72, v17                         ; 2b9822ff 5c2bde72
	v_add_co_u32_e32 v193, vcc, 0x532cd3e8, v189                ; 33837aff 532cd3e8
	v_xor_b32_e32 v192, 0x660147c, v31                          ; 2b803eff 0660147c
	v_addc_co_u32_e32 v32, vcc, v32, v190, vcc                  ; 38417d20
	v_add_co_u32_e32 v194, vcc, 0xeffefb10, v191                ; 33857eff effefb10
	v_addc_co_u32_e32 v33, vcc, v33, v192, vcc                  ; 38438121
	v_add_co_u32_e32 v205, vcc, 0x9e3e23d8, v201                ; 339b92ff 9e3e23d8
	v_xor_b32_e32 v199, v109, v194                              ; 2b8f856d
	v_xor_b32_e32 v195, v194, v193                              ; 2b8783c2
	v_xor_b32_e32 v196, v33, v32                                ; 2b884121
	v_xor_b32_e32 v200, v61, v33                                ; 2b90433d
	v_addc_co_u32_e32 v34, vcc, v34, v202, vcc                  ; 38459522
	v_add_co_u32_e32 v206, vcc, 0xe6963ab0, v203                ; 339d96ff e6963ab0
	v_xor_b32_e32 v207, 0x84d45e88, v205                        ; 2b9f9aff 84d45e88
	v_xor_b32_e32 v208, 0xdb85f58c, v34                         ; 2ba044ff db85f58c
	v_addc_co_u32_e32 v35, vcc, v35, v204, vcc                  ; 38479923
	v_xor_b32_e32 v209, 0x9cb5c008, v206                        ; 2ba39cff 9cb5c008
	v_add_co_u32_e32 v211, vcc, 0x18619e80, v207                ; 33a79eff 18619e80
	v_xor_b32_e32 v210, 0x784e5401, v35                         ; 2ba446ff 784e5401
	v_addc_co_u32_e32 v36, vcc, v36, v208, vcc                  ; 3849a124
	v_add_co_u32_e32 v212, vcc, 0x5234e3d0, v209                ; 33a9a2ff 5234e3d0
	v_xor_b32_e32 v213, 0x6a968250, v211                        ; 2baba6ff 6a968250
	v_xor_b32_e32 v214, 0x88bd2c02, v36                         ; 2bac48ff 88bd2c02
	v_addc_co_u32_e32 v37, vcc, v37, v210, vcc                  ; 384ba525
	v_xor_b32_e32 v215, 0xf64c8558, v212                        ; 2bafa8ff f64c8558
	v_add_co_u32_e32 v217, vcc, 0x9cda0708, v213                ; 33b3aaff 9cda0708
	v_xor_b32_e32 v216, 0xf8f47ceb, v37                         ; 2bb04aff f8f47ceb
	v_xor_b32_e32 v227, 0xd0d0caf0, v18                         ; 2bc624ff d0d0caf0
	v_xor_b32_e32 v228, 0xaed5495c, v19                         ; 2bc826ff aed5495c
	v_xor_b32_e32 v229, 0x94ee4cf0, v18                         ; 2bca24ff 94ee4cf0
	v_addc_co_u32_e32 v38, vcc, v38, v214, vcc                  ; 384dad26
	v_add_co_u32_e32 v218, vcc, 0xb6bd2dc8, v215                ; 33b5aeff b6bd2dc8
	v_xor_b32_e32 v219, 0x539734d0, v217                        ; 2bb7b2ff 539734d0
	v_xor_b32_e32 v230, 0x2e600c5f, v19                         ; 2bcc26ff 2e600c5f
	v_xor_b32_e32 v220, 0xed019075, v38                         ; 2bb84cff ed019075
	v_addc_co_u32_e32 v39, vcc, v39, v216, vcc                  ; 384fb127
	v_xor_b32_e32 v221, 0xca23ca08, v218                        ; 2bbbb4ff ca23ca08
	v_add_co_u32_e32 v223, vcc, 0x99b4fed8, v219                ; 33bfb6ff 99b4fed8
	v_xor_b32_e32 v222, 0xe60612a0, v39                         ; 2bbc4eff e60612a0
	v_addc_co_u32_e32 v40, vcc, v40, v220, vcc                  ; 3851b928
	v_add_co_u32_e32 v224, vcc, 0x67385110, v221                ; 33c1baff 67385110
	v_xor_b32_e32 v225, v224, v223                              ; 2bc3bfe0
	v_addc_co_u32_e32 v41, vcc, v41, v222, vcc                  ; 3853bd29
	v_add_co_u32_e32 v231, vcc, 0x72812e8, v227                 ; 33cfc6ff 072812e8
	v_xor_b32_e32 v226, v41, v40                                ; 2bc45129
	v_addc_co_u32_e32 v42, vcc, v42, v228, vcc                  ; 3855c92a
	v_add_co_u32_e32 v232, vcc, 0xded0eb20, v229                ; 33d1caff ded0eb20
	v_xor_b32_e32 v233, 0xe5f8fe08, v231                        ; 2bd3ceff e5f8fe08
	v_xor_b32_e32 v234, 0x21b56643, v42                         ; 2bd454ff 21b56643
	v_addc_co_u32_e32 v43, vcc, v43, v230, vcc                  ; 3857cd2b
	v_xor_b32_e32 v235, 0x8e9744f8, v232                        ; 2bd7d0ff 8e9744f8
	v_add_co_u32_e32 v237, vcc, 0x6b6fbaf0, v233                ; 33dbd2ff 6b6fbaf0
	v_xor_b32_e32 v236, 0xefd58ddd, v43                         ; 2bd856ff efd58ddd
	v_xor_b32_e32 v239, 0x1110b20, v237                         ; 2bdfdaff 01110b20
	v_addc_co_u32_e32 v44, vcc, v44, v234, vcc                  ; 3859d52c
	v_add_co_u32_e32 v238, vcc, 0x95a15030, v235                ; 33ddd6ff 95a15030
	v_xor_b32_e32 v240, 0xf3957de9, v44                         ; 2be058ff f3957de9
	v_addc_co_u32_e32 v45, vcc, v45, v236, vcc                  ; 385bd92d
	v_add_co_u32_e32 v243, vcc, 0xaed97b38, v239                ; 33e7deff aed97b38
	v_xor_b32_e32 v241, 0xafc87018, v238                        ; 2be3dcff afc87018
	v_xor_b32_e32 v253, v127, v224                              ; 2bfbc17f
	v_xor_b32_e32 v242, 0x5ea8f4c8, v45                         ; 2be45aff 5ea8f4c8
	v_addc_co_u32_e32 v46, vcc, v46, v240, vcc                  ; 385de12e
	v_xor_b32_e32 v254, v67, v41                                ; 2bfc5343
	v_xor_b32_e32 v245, 0x15a26670, v243                        ; 2bebe6ff 15a26670
	v_add_co_u32_e32 v244, vcc, 0x66c8eb38, v241                ; 33e9e2ff 66c8eb38
	s_mov_b32 m0, 0                                             ; befc0080
	v_xor_b32_e32 v246, 0x6556a879, v46                         ; 2bec5cff 6556a879
	v_xor_b32_e32 v247, 0x436be888, v244                        ; 2befe8ff 436be888
	v_addc_co_u32_e32 v47, vcc, v47, v242, vcc                  ; 385fe52f
	v_add_co_u32_e32 v249, vcc, 0x56c98ef8, v245                ; 33f3eaff 56c98ef8
	v_xor_b32_e32 v248, 0x3c00633e, v47                         ; 2bf05eff 3c00633e
	v_addc_co_u32_e32 v48, vcc, v48, v246, vcc                  ; 3861ed30
	v_add_co_u32_e32 v250, vcc, 0x700764c0, v247                ; 33f5eeff 700764c0
	v_xor_b32_e32 v251, v250, v249                              ; 2bf7f3fa
	v_addc_co_u32_e32 v49, vcc, v49, v248, vcc                  ; 3863f131
	v_add_co_u32_e32 v255, vcc, 0xf5bc7ff0, v143                ; 33ff1eff f5bc7ff0
	v_xor_b32_e32 v252, v49, v48                                ; 2bf86131
	v_xor_b32_e32 v1, v255, v250                                ; 2a03f5ff
	v_addc_co_u32_e32 v73, vcc, v73, v144, vcc                  ; 38932149
	ds_write_addtid_b32 v11                                     ; d83a0000 00000b00
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_cmp_lg_i32 s0, 0                                          ; bf018000
	v_xor_b32_e32 v11, v73, v49                                 ; 2a166349
	ds_write_addtid_b32 v10 offset:8                            ; d83a0008 00000a00
	v_mov_b32_e32 v10, v0                                       ; 7e140300
	ds_write_addtid_b32 v9 offset:24                            ; d83a0018 00000900
	ds_read_addtid_b32 v9 offset:16                             ; d96c0010 09000000
	ds_write_addtid_b32 v10 offset:16                           ; d83a0010 00000a00
	v_mov_b32_e32 v10, v255                                     ; 7e1403ff
	s_branch BB1                                                ; bf82001e
	s_nop 0                                                     ; bf800000
	(then repeated 1 times)
BB3:
	s_mov_b32 s0, src_scc                                       ; be8000fd
	s_or_saveexec_b64 s[4:5], -1                                ; be8421c1
	s_cmp_lg_i32 s0, 0                                          ; bf018000
	v_cndmask_b32_e64 v255, 0, v0, s[4:5]                       ; d10000ff 00120080
	s_nop 1                                                     ; bf800001
	v_xor_b32_dpp v255, v255, v255 quad_perm:[1,0,3,2] row_mask:0xf bank_mask:0xf ; 2bfffefa ff00b1ff
	s_nop 1                                                     ; bf800001
	v_xor_b32_dpp v255, v255, v255 quad_perm:[2,3,0,1] row_mask:0xf bank_mask:0xf ; 2bfffefa ff004eff
	s_nop 1                                                     ; bf800001
	v_xor_b32_dpp v255, v255, v255 row_half_mirror row_mask:0xf bank_mask:0xf ; 2bfffefa ff0141ff
	s_nop 1                                                     ; bf800001
	v_xor_b32_dpp v255, v255, v255 row_mirror row_mask:0xf bank_mask:0xf ; 2bfffefa ff0140ff
	s_nop 1                                                     ; bf800001
	v_xor_b32_dpp v255, v255, v255 row_bcast:15 row_mask:0xa bank_mask:0xf ; 2bfffefa af0142ff
	s_nop 1                                                     ; bf800001
	v_xor_b32_dpp v255, v255, v255 row_bcast:31 row_mask:0xc bank_mask:0xf ; 2bfffefa cf0143ff
	s_mov_b64 exec, s[4:5]                                      ; befe0104
	v_readlane_b32 s1, v255, 63                                 ; d2890001 00017fff
	s_waitcnt lgkmcnt(1)                                        ; bf8cc17f
	v_mov_b32_e32 v9, s1                                        ; 7e120201
BB1:
	s_cbranch_scc0 BB3                                          ; bf84ffe3
BB4:
	v_add_co_u32_e32 v197, vcc, v197, v91                       ; 338ab7c5
	v_addc_co_u32_e32 v198, vcc, v198, v55, vcc                 ; 398c6fc6
	v_add_co_u32_e32 v199, vcc, v199, v109                      ; 338edbc7
	v_xor_b32_e32 v197, v197, v169                              ; 2b8b53c5
	v_xor_b32_e32 v198, v198, v170                              ; 2b8d55c6
	v_addc_co_u32_e32 v200, vcc, v200, v61, vcc                 ; 39907bc8
	v_add_co_u32_e32 v253, vcc, v253, v127                      ; 33fafffd
	v_xor_b32_e32 v199, v199, v195                              ; 2b8f87c7
	v_xor_b32_e32 v200, v200, v196                              ; 2b9189c8
	v_addc_co_u32_e32 v254, vcc, v254, v67, vcc                 ; 39fc87fe
	v_add_co_u32_e32 v1, vcc, v1, v10                           ; 32021501
	v_xor_b32_e32 v253, v253, v225                              ; 2bfbc3fd
	v_xor_b32_e32 v254, v254, v226                              ; 2bfdc5fe
	v_addc_co_u32_e32 v11, vcc, v11, v73, vcc                   ; 3816930b
	v_add_co_u32_e32 v197, vcc, v197, v156                      ; 338b39c5
	v_xor_b32_e32 v1, v1, v251                                  ; 2a03f701
	v_xor_b32_e32 v11, v11, v252                                ; 2a17f90b
	v_addc_co_u32_e32 v198, vcc, v198, v21, vcc                 ; 398c2bc6
	v_add_co_u32_e32 v199, vcc, v199, v194                      ; 338f85c7
	v_xor_b32_e32 v197, v197, v89                               ; 2b8ab3c5
	v_xor_b32_e32 v198, v198, v90                               ; 2b8cb5c6
	v_xor_b32_e32 v199, v199, v107                              ; 2b8ed7c7
	v_addc_co_u32_e32 v200, vcc, v200, v33, vcc                 ; 399043c8
	v_add_co_u32_e32 v253, vcc, v253, v224                      ; 33fbc1fd
	v_xor_b32_e32 v200, v200, v108                              ; 2b90d9c8
	v_addc_co_u32_e32 v254, vcc, v254, v41, vcc                 ; 39fc53fe
	v_add_co_u32_e32 v1, vcc, v1, v250                          ; 3203f501
	v_xor_b32_e32 v253, v253, v125                              ; 2bfafbfd
	v_xor_b32_e32 v254, v254, v126                              ; 2bfcfdfe
	v_xor_b32_e32 v1, v1, v143                                  ; 2a031f01
	v_addc_co_u32_e32 v11, vcc, v11, v49, vcc                   ; 3816630b
	v_add_co_u32_e32 v197, vcc, v197, v168                      ; 338b51c5
	v_xor_b32_e32 v11, v11, v144                                ; 2a17210b
	v_addc_co_u32_e32 v198, vcc, v198, v25, vcc                 ; 398c33c6
	v_add_co_u32_e32 v199, vcc, v199, v193                      ; 338f83c7
	v_xor_b32_e32 v197, v197, v154                              ; 2b8b35c5
	v_xor_b32_e32 v198, v198, v155                              ; 2b8d37c6
	v_xor_b32_e32 v199, v199, v191                              ; 2b8f7fc7
	v_addc_co_u32_e32 v200, vcc, v200, v32, vcc                 ; 399041c8
	v_add_co_u32_e32 v253, vcc, v253, v223                      ; 33fbbffd
	v_xor_b32_e32 v200, v200, v192                              ; 2b9181c8
	v_addc_co_u32_e32 v254, vcc, v254, v40, vcc                 ; 39fc51fe
	v_add_co_u32_e32 v1, vcc, v1, v249                          ; 3203f301
	v_xor_b32_e32 v253, v253, v221                              ; 2bfbbbfd
	v_xor_b32_e32 v254, v254, v222                              ; 2bfdbdfe
	v_addc_co_u32_e32 v11, vcc, v11, v48, vcc                   ; 3816610b
	v_add_co_u32_e32 v197, vcc, v197, v88                       ; 338ab1c5
	v_xor_b32_e32 v1, v1, v247                                  ; 2a03ef01
	v_xor_b32_e32 v11, v11, v248                                ; 2a17f10b
	v_addc_co_u32_e32 v198, vcc, v198, v54, vcc                 ; 398c6dc6
	v_add_co_u32_e32 v199, vcc, v199, v106                      ; 338ed5c7
	v_xor_b32_e32 v197, v197, v166                              ; 2b8b4dc5
	v_xor_b32_e32 v198, v198, v167                              ; 2b8d4fc6
	v_xor_b32_e32 v199, v199, v189                              ; 2b8f7bc7
	v_addc_co_u32_e32 v200, vcc, v200, v60, vcc                 ; 399079c8
	v_add_co_u32_e32 v253, vcc, v253, v124                      ; 33faf9fd
	v_xor_b32_e32 v200, v200, v190                              ; 2b917dc8
	v_xor_b32_e32 v253, v253, v219                              ; 2bfbb7fd
	v_addc_co_u32_e32 v254, vcc, v254, v66, vcc                 ; 39fc85fe
	v_add_co_u32_e32 v1, vcc, v1, v142                          ; 32031d01
	v_xor_b32_e32 v254, v254, v220                              ; 2bfdb9fe
	v_addc_co_u32_e32 v11, vcc, v11, v72, vcc                   ; 3816910b
	v_add_co_u32_e32 v197, vcc, v197, v153                      ; 338b33c5
	v_xor_b32_e32 v1, v1, v245                                  ; 2a03eb01
	v_xor_b32_e32 v11, v11, v246                                ; 2a17ed0b
	v_addc_co_u32_e32 v198, vcc, v198, v20, vcc                 ; 398c29c6
	v_add_co_u32_e32 v199, vcc, v199, v188                      ; 338f79c7
	v_xor_b32_e32 v197, v197, v86                               ; 2b8aadc5
	v_xor_b32_e32 v198, v198, v87                               ; 2b8cafc6
	v_xor_b32_e32 v199, v199, v104                              ; 2b8ed1c7
	v_addc_co_u32_e32 v200, vcc, v200, v31, vcc                 ; 39903fc8
	v_add_co_u32_e32 v253, vcc, v253, v218                      ; 33fbb5fd
	v_xor_b32_e32 v200, v200, v105                              ; 2b90d3c8
	v_addc_co_u32_e32 v254, vcc, v254, v39, vcc                 ; 39fc4ffe
	v_add_co_u32_e32 v1, vcc, v1, v244                          ; 3203e901
	v_xor_b32_e32 v253, v253, v122                              ; 2bfaf5fd
	v_xor_b32_e32 v254, v254, v123                              ; 2bfcf7fe
	v_addc_co_u32_e32 v11, vcc, v11, v47, vcc                   ; 38165f0b
	v_add_co_u32_e32 v197, vcc, v197, v165                      ; 338b4bc5
	v_xor_b32_e32 v1, v1, v140                                  ; 2a031901
	v_xor_b32_e32 v11, v11, v141                                ; 2a171b0b
	v_addc_co_u32_e32 v198, vcc, v198, v24, vcc                 ; 398c31c6
	v_add_co_u32_e32 v199, vcc, v199, v187                      ; 338f77c7
	v_xor_b32_e32 v197, v197, v151                              ; 2b8b2fc5
	v_xor_b32_e32 v198, v198, v152                              ; 2b8d31c6
	v_addc_co_u32_e32 v200, vcc, v200, v30, vcc                 ; 39903dc8
	v_add_co_u32_e32 v253, vcc, v253, v217                      ; 33fbb3fd
	v_xor_b32_e32 v199, v199, v185                              ; 2b8f73c7
	v_xor_b32_e32 v200, v200, v186                              ; 2b9175c8
	v_addc_co_u32_e32 v254, vcc, v254, v38, vcc                 ; 39fc4dfe
	v_add_co_u32_e32 v1, vcc, v1, v243                          ; 3203e701
	v_xor_b32_e32 v253, v253, v215                              ; 2bfbaffd
	v_xor_b32_e32 v254, v254, v216                              ; 2bfdb1fe
	v_addc_co_u32_e32 v11, vcc, v11, v46, vcc                   ; 38165d0b
	v_add_co_u32_e32 v197, vcc, v197, v85                       ; 338aabc5
	v_xor_b32_e32 v1, v1, v241                                  ; 2a03e301
	v_xor_b32_e32 v11, v11, v242                                ; 2a17e50b
	v_addc_co_u32_e32 v198, vcc, v198, v53, vcc                 ; 398c6bc6
	v_add_co_u32_e32 v199, vcc, v199, v103                      ; 338ecfc7
	v_xor_b32_e32 v197, v197, v163                              ; 2b8b47c5
	v_xor_b32_e32 v198, v198, v164                              ; 2b8d49c6
	v_addc_co_u32_e32 v200, vcc, v200, v59, vcc                 ; 399077c8
	v_add_co_u32_e32 v253, vcc, v253, v121                      ; 33faf3fd
	v_xor_b32_e32 v199, v199, v183                              ; 2b8f6fc7
	v_xor_b32_e32 v200, v200, v184                              ; 2b9171c8
	v_xor_b32_e32 v253, v253, v213                              ; 2bfbabfd
	v_addc_co_u32_e32 v254, vcc, v254, v65, vcc                 ; 39fc83fe
	v_add_co_u32_e32 v1, vcc, v1, v139                          ; 32031701
	v_xor_b32_e32 v254, v254, v214                              ; 2bfdadfe
	v_addc_co_u32_e32 v11, vcc, v11, v71, vcc                   ; 38168f0b
	v_add_co_u32_e32 v197, vcc, v197, v150                      ; 338b2dc5
	v_xor_b32_e32 v1, v1, v239                                  ; 2a03df01
	v_xor_b32_e32 v11, v11, v240                                ; 2a17e10b
	v_addc_co_u32_e32 v198, vcc, v198, v3, vcc                  ; 398c07c6
	v_add_co_u32_e32 v199, vcc, v199, v182                      ; 338f6dc7
	v_xor_b32_e32 v197, v197, v83                               ; 2b8aa7c5
	v_xor_b32_e32 v198, v198, v84                               ; 2b8ca9c6
	v_xor_b32_e32 v199, v199, v101                              ; 2b8ecbc7
	ds_read_addtid_b32 v3 offset:24                             ; d96c0018 03000000
	ds_read_addtid_b32 v10 offset:8                             ; d96c0008 0a000000
	ds_read_addtid_b32 v20                                      ; d96c0000 14000000
	s_load_dwordx4 s[0:3], s[2:3], 0x30                         ; c00a0001 00000030
	v_addc_co_u32_e32 v200, vcc, v200, v29, vcc                 ; 39903bc8
	v_add_co_u32_e32 v253, vcc, v253, v212                      ; 33fba9fd
	v_xor_b32_e32 v200, v200, v102                              ; 2b90cdc8
	v_xor_b32_e32 v253, v253, v119                              ; 2bfaeffd
	v_addc_co_u32_e32 v254, vcc, v254, v37, vcc                 ; 39fc4bfe
	v_add_co_u32_e32 v1, vcc, v1, v238                          ; 3203dd01
	v_xor_b32_e32 v254, v254, v120                              ; 2bfcf1fe
	v_addc_co_u32_e32 v11, vcc, v11, v45, vcc                   ; 38165b0b
	v_add_co_u32_e32 v197, vcc, v197, v162                      ; 338b45c5
	v_xor_b32_e32 v1, v1, v137                                  ; 2a031301
	v_xor_b32_e32 v11, v11, v138                                ; 2a17150b
	v_xor_b32_e32 v197, v197, v148                              ; 2b8b29c5
	v_addc_co_u32_e32 v198, vcc, v198, v23, vcc                 ; 398c2fc6
	v_add_co_u32_e32 v199, vcc, v199, v181                      ; 338f6bc7
	v_xor_b32_e32 v198, v198, v149                              ; 2b8d2bc6
	v_addc_co_u32_e32 v200, vcc, v200, v28, vcc                 ; 399039c8
	v_add_co_u32_e32 v253, vcc, v253, v211                      ; 33fba7fd
	v_xor_b32_e32 v199, v199, v179                              ; 2b8f67c7
	v_xor_b32_e32 v200, v200, v180                              ; 2b9169c8
	v_addc_co_u32_e32 v254, vcc, v254, v36, vcc                 ; 39fc49fe
	v_add_co_u32_e32 v1, vcc, v1, v237                          ; 3203db01
	v_xor_b32_e32 v253, v253, v209                              ; 2bfba3fd
	v_xor_b32_e32 v254, v254, v210                              ; 2bfda5fe
	v_addc_co_u32_e32 v11, vcc, v11, v44, vcc                   ; 3816590b
	v_add_co_u32_e32 v197, vcc, v197, v82                       ; 338aa5c5
	v_xor_b32_e32 v1, v1, v235                                  ; 2a03d701
	v_xor_b32_e32 v11, v11, v236                                ; 2a17d90b
	v_addc_co_u32_e32 v198, vcc, v198, v52, vcc                 ; 398c69c6
	v_add_co_u32_e32 v199, vcc, v199, v100                      ; 338ec9c7
	v_xor_b32_e32 v197, v197, v160                              ; 2b8b41c5
	v_xor_b32_e32 v198, v198, v161                              ; 2b8d43c6
	v_addc_co_u32_e32 v200, vcc, v200, v58, vcc                 ; 399075c8
	v_add_co_u32_e32 v253, vcc, v253, v118                      ; 33faedfd
	v_xor_b32_e32 v199, v199, v177                              ; 2b8f63c7
	v_xor_b32_e32 v200, v200, v178                              ; 2b9165c8
	v_addc_co_u32_e32 v254, vcc, v254, v64, vcc                 ; 39fc81fe
	v_add_co_u32_e32 v1, vcc, v1, v136                          ; 32031101
	v_xor_b32_e32 v253, v253, v207                              ; 2bfb9ffd
	v_xor_b32_e32 v254, v254, v208                              ; 2bfda1fe
	v_addc_co_u32_e32 v11, vcc, v11, v70, vcc                   ; 38168d0b
	v_add_co_u32_e32 v197, vcc, v197, v147                      ; 338b27c5
	v_xor_b32_e32 v1, v1, v233                                  ; 2a03d301
	v_xor_b32_e32 v11, v11, v234                                ; 2a17d50b
	v_addc_co_u32_e32 v198, vcc, v198, v2, vcc                  ; 398c05c6
	v_add_co_u32_e32 v199, vcc, v199, v176                      ; 338f61c7
	v_xor_b32_e32 v197, v197, v80                               ; 2b8aa1c5
	v_xor_b32_e32 v198, v198, v81                               ; 2b8ca3c6
	v_xor_b32_e32 v199, v199, v98                               ; 2b8ec5c7
	v_addc_co_u32_e32 v200, vcc, v200, v27, vcc                 ; 399037c8
	v_add_co_u32_e32 v253, vcc, v253, v206                      ; 33fb9dfd
	v_xor_b32_e32 v200, v200, v99                               ; 2b90c7c8
	v_addc_co_u32_e32 v254, vcc, v254, v35, vcc                 ; 39fc47fe
	v_add_co_u32_e32 v1, vcc, v1, v232                          ; 3203d101
	v_xor_b32_e32 v253, v253, v116                              ; 2bfae9fd
	v_xor_b32_e32 v254, v254, v117                              ; 2bfcebfe
	v_addc_co_u32_e32 v11, vcc, v11, v43, vcc                   ; 3816570b
	v_add_co_u32_e32 v197, vcc, v197, v159                      ; 338b3fc5
	v_xor_b32_e32 v1, v1, v134                                  ; 2a030d01
	v_xor_b32_e32 v11, v11, v135                                ; 2a170f0b
	v_addc_co_u32_e32 v198, vcc, v198, v22, vcc                 ; 398c2dc6
	v_add_co_u32_e32 v199, vcc, v199, v175                      ; 338f5fc7
	v_xor_b32_e32 v197, v197, v145                              ; 2b8b23c5
	v_xor_b32_e32 v198, v198, v146                              ; 2b8d25c6
	v_xor_b32_e32 v199, v199, v173                              ; 2b8f5bc7
	v_addc_co_u32_e32 v200, vcc, v200, v26, vcc                 ; 399035c8
	v_add_co_u32_e32 v253, vcc, v253, v205                      ; 33fb9bfd
	v_xor_b32_e32 v200, v200, v174                              ; 2b915dc8
	v_addc_co_u32_e32 v254, vcc, v254, v34, vcc                 ; 39fc45fe
	v_add_co_u32_e32 v1, vcc, v1, v231                          ; 3203cf01
	v_xor_b32_e32 v253, v253, v203                              ; 2bfb97fd
	v_xor_b32_e32 v254, v254, v204                              ; 2bfd99fe
	v_addc_co_u32_e32 v11, vcc, v11, v42, vcc                   ; 3816550b
	v_add_co_u32_e32 v197, vcc, v197, v79                       ; 338a9fc5
	v_xor_b32_e32 v1, v1, v229                                  ; 2a03cb01
	v_xor_b32_e32 v11, v11, v230                                ; 2a17cd0b
	v_addc_co_u32_e32 v198, vcc, v198, v51, vcc                 ; 398c67c6
	v_add_co_u32_e32 v199, vcc, v199, v97                       ; 338ec3c7
	v_xor_b32_e32 v197, v197, v157                              ; 2b8b3bc5
	v_xor_b32_e32 v198, v198, v158                              ; 2b8d3dc6
	v_xor_b32_e32 v199, v199, v171                              ; 2b8f57c7
	v_addc_co_u32_e32 v200, vcc, v200, v57, vcc                 ; 399073c8
	v_add_co_u32_e32 v253, vcc, v253, v115                      ; 33fae7fd
	v_xor_b32_e32 v200, v200, v172                              ; 2b9159c8
	v_addc_co_u32_e32 v254, vcc, v254, v63, vcc                 ; 39fc7ffe
	v_add_co_u32_e32 v1, vcc, v1, v133                          ; 32030b01
	v_xor_b32_e32 v253, v253, v201                              ; 2bfb93fd
	v_xor_b32_e32 v254, v254, v202                              ; 2bfd95fe
	v_addc_co_u32_e32 v11, vcc, v11, v69, vcc                   ; 38168b0b
	v_add_co_u32_e32 v197, vcc, v197, v12                       ; 338a19c5
	v_xor_b32_e32 v1, v1, v227                                  ; 2a03c701
	v_xor_b32_e32 v11, v11, v228                                ; 2a17c90b
	v_addc_co_u32_e32 v198, vcc, v198, v13, vcc                 ; 398c1bc6
	v_add_co_u32_e32 v199, vcc, v199, v14                       ; 338e1dc7
	v_xor_b32_e32 v197, v197, v77                               ; 2b8a9bc5
	v_xor_b32_e32 v198, v198, v78                               ; 2b8c9dc6
	v_addc_co_u32_e32 v200, vcc, v200, v15, vcc                 ; 39901fc8
	v_add_co_u32_e32 v253, vcc, v253, v16                       ; 33fa21fd
	v_xor_b32_e32 v199, v199, v95                               ; 2b8ebfc7
	v_xor_b32_e32 v200, v200, v96                               ; 2b90c1c8
	v_xor_b32_e32 v253, v253, v113                              ; 2bfae3fd
	v_addc_co_u32_e32 v254, vcc, v254, v17, vcc                 ; 39fc23fe
	v_add_co_u32_e32 v1, vcc, v1, v18                           ; 32022501
	v_xor_b32_e32 v254, v254, v114                              ; 2bfce5fe
	v_addc_co_u32_e32 v11, vcc, v11, v19, vcc                   ; 3816270b
	v_add_co_u32_e32 v197, vcc, v197, v76                       ; 338a99c5
	v_xor_b32_e32 v1, v1, v131                                  ; 2a030701
	v_xor_b32_e32 v11, v11, v132                                ; 2a17090b
	v_addc_co_u32_e32 v198, vcc, v198, v50, vcc                 ; 398c65c6
	v_add_co_u32_e32 v199, vcc, v199, v94                       ; 338ebdc7
	v_xor_b32_e32 v197, v197, v74                               ; 2b8a95c5
	v_xor_b32_e32 v198, v198, v75                               ; 2b8c97c6
	v_xor_b32_e32 v199, v199, v92                               ; 2b8eb9c7
	v_addc_co_u32_e32 v200, vcc, v200, v56, vcc                 ; 399071c8
	v_add_co_u32_e32 v253, vcc, v253, v112                      ; 33fae1fd
	v_xor_b32_e32 v200, v200, v93                               ; 2b90bbc8
	v_addc_co_u32_e32 v254, vcc, v254, v62, vcc                 ; 39fc7dfe
	v_add_co_u32_e32 v1, vcc, v1, v130                          ; 32030501
	v_xor_b32_e32 v253, v253, v110                              ; 2bfaddfd
	v_xor_b32_e32 v254, v254, v111                              ; 2bfcdffe
	v_lshlrev_b32_e32 v0, 2, v0                                 ; 24000082
	v_xor_b32_e32 v1, v1, v128                                  ; 2a030101
	v_addc_co_u32_e32 v11, vcc, v11, v68, vcc                   ; 3816890b
	v_add_co_u32_e32 v197, vcc, v197, v4                        ; 338a09c5
	v_xor_b32_e32 v11, v11, v129                                ; 2a17030b
	v_addc_co_u32_e32 v198, vcc, v198, v5, vcc                  ; 398c0bc6
	v_add_co_u32_e32 v199, vcc, v199, v6                        ; 338e0dc7
	v_addc_co_u32_e32 v200, vcc, v200, v7, vcc                  ; 39900fc8
	v_add_co_u32_e32 v253, vcc, v253, v8                        ; 33fa11fd
	s_waitcnt lgkmcnt(2)                                        ; bf8cc27f
	v_addc_co_u32_e32 v254, vcc, v254, v3, vcc                  ; 39fc07fe
	s_waitcnt lgkmcnt(1)                                        ; bf8cc17f
	v_add_co_u32_e32 v1, vcc, v1, v10                           ; 32021501
	v_add3_u32 v254, v254, v198, v200                           ; d1ff00fe 07238dfe
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_addc_co_u32_e32 v11, vcc, v11, v20, vcc                   ; 3816290b
	v_add3_u32 v9, v9, v254, v11                                ; d1ff0009 042ffd09
	buffer_store_dword v9, v0, s[0:3], 0 offen                  ; e0701000 80000900
	s_endpgm                                                    ; bf810000
