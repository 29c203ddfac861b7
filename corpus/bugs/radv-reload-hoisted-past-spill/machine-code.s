BB0:
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx16 s[16:31], s[2:3], 0x0                       ; c0120401 00000000
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_buffer_load_dword s0, s[20:23], 0x20                      ; c022000a 00000020
	v_lshlrev_b32_e32 v1, 2, v0                                 ; 24020082
	buffer_load_dword v2, v1, s[20:23], 0 offen                 ; e0501000 80050201
	v_lshlrev_b32_e32 v0, 5, v0                                 ; 24000085
	buffer_load_dwordx4 v[4:7], v0, s[28:31], 0 offen           ; e05c1000 80070400
	buffer_load_dwordx4 v[8:11], v0, s[28:31], 0 offen offset:16 ; e05c1010 80070800
	s_mov_b32 s4, 0xe214070                                     ; be8400ff 0e214070
	s_mov_b32 s5, 0xe6872f0                                     ; be8500ff 0e6872f0
	s_mov_b32 s6, 0xdb10842a                                    ; be8600ff db10842a
	s_mov_b32 s7, 0x2076d1b0                                    ; be8700ff 2076d1b0
	s_mov_b32 s8, 0x6683a8                                      ; be8800ff 006683a8
	s_mov_b32 s9, 0x22e1d500                                    ; be8900ff 22e1d500
	s_mov_b32 s10, 0xc4f41d3a                                   ; be8a00ff c4f41d3a
	s_mov_b32 s11, 0x719ac884                                   ; be8b00ff 719ac884
	s_mov_b32 s12, 0xb7d284d4                                   ; be8c00ff b7d284d4
	s_mov_b32 s13, 0xc99f54d4                                   ; be8d00ff c99f54d4
	s_mov_b32 s14, 0x5676ffc4                                   ; be8e00ff 5676ffc4
	s_mov_b32 s15, 0x4189da4b                                   ; be8f00ff 4189da4b
	s_mov_b32 s20, 0x791e85d8                                   ; be9400ff 791e85d8
	s_mov_b32 s21, 0xca830a68                                   ; be9500ff ca830a68
	s_mov_b32 s22, 0xbb82a8cc                                   ; be9600ff bb82a8cc
	s_mov_b32 s23, 0xe4ce132c                                   ; be9700ff e4ce132c
	s_mov_b32 s28, 0xd7919c48                                   ; be9c00ff d7919c48
	s_mov_b32 s29, 0xfa6fd57e                                   ; be9d00ff fa6fd57e
	s_mov_b32 s30, 0x1c5b33a8                                   ; be9e00ff 1c5b33a8
	s_mov_b32 s31, 0xcf106c16                                   ; be9f00ff cf106c16
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	s_mul_i32 s1, s0, 0x2e779101                                ; 9201ff00 2e779101
	s_mov_b32 s33, 0                                            ; bea10080
	buffer_load_dword v3, v1, s[24:27], 0 offen                 ; e0501000 80060301
	s_mul_i32 s46, s0, 0x9bf684d3                               ; 922eff00 9bf684d3
	s_mov_b32 s49, 0                                            ; beb10080
	s_mov_b32 s32, s1                                           ; bea00001
	s_add_u32 s34, 0xdb10842a, s1                               ; 802201ff db10842a
	s_mov_b32 s48, s46                                          ; beb0002e
	s_add_u32 s35, 0x2076d1b0, src_scc                          ; 8023fdff 2076d1b0
	s_mov_b64 s[36:37], s[34:35]                                ; bea40122
	s_mul_i32 s53, s0, 0x581b282d                               ; 9235ff00 581b282d
	s_xor_b64 s[36:37], s[8:9], s[36:37]                        ; 88a42408
	s_mov_b32 s58, s53                                          ; beba0035
	s_mov_b32 s59, 0                                            ; bebb0080
	s_add_u32 s40, s36, 0xe214070                               ; 8028ff24 0e214070
	s_addc_u32 s41, s37, 0xe6872f0                              ; 8229ff25 0e6872f0
	s_mov_b64 s[42:43], s[40:41]                                ; beaa0128
	s_xor_b64 s[44:45], s[36:37], s[42:43]                      ; 88ac2a24
	s_add_u32 s47, 0xc4f41d3a, s46                              ; 802f2eff c4f41d3a
	s_add_u32 s50, 0x719ac884, src_scc                          ; 8032fdff 719ac884
	s_mov_b32 s24, s47                                          ; be98002f
	s_mov_b32 s25, s50                                          ; be990032
	s_mul_i32 s0, s0, 0x95bdd6ed                                ; 9200ff00 95bdd6ed
	s_xor_b64 s[24:25], s[12:13], s[24:25]                      ; 8898180c
	s_mov_b32 s73, 0                                            ; bec90080
	s_mov_b32 s72, s0                                           ; bec80000
	s_add_u32 s51, s24, 0x5676ffc4                              ; 8033ff18 5676ffc4
	s_addc_u32 s52, s25, 0x4189da4b                             ; 8234ff19 4189da4b
	s_mov_b32 s54, s51                                          ; beb60033
	s_mov_b32 s55, s52                                          ; beb70034
	s_xor_b64 s[56:57], s[24:25], s[54:55]                      ; 88b83618
	s_add_u32 s60, 0xc9d11f96, s53                              ; 803c35ff c9d11f96
	s_add_u32 s61, 0x6894e6bf, src_scc                          ; 803dfdff 6894e6bf
	s_mov_b64 s[62:63], s[60:61]                                ; bebe013c
	s_xor_b64 s[62:63], s[20:21], s[62:63]                      ; 88be3e14
	s_add_u32 s66, s62, 0xbb82a8cc                              ; 8042ff3e bb82a8cc
	s_addc_u32 s67, s63, 0xe4ce132c                             ; 8243ff3f e4ce132c
	s_mov_b64 s[68:69], s[66:67]                                ; bec40142
	s_xor_b64 s[70:71], s[62:63], s[68:69]                      ; 88c6443e
	s_add_u32 s74, 0x17aa874a, s0                               ; 804a00ff 17aa874a
	s_add_u32 s75, 0xeac11325, src_scc                          ; 804bfdff eac11325
	s_mov_b64 s[76:77], s[74:75]                                ; becc014a
	s_xor_b64 s[76:77], s[28:29], s[76:77]                      ; 88cc4c1c
	s_add_u32 s80, s76, 0x1c5b33a8                              ; 8050ff4c 1c5b33a8
	s_addc_u32 s81, s77, 0xcf106c16                             ; 8251ff4d cf106c16
	s_mov_b64 s[82:83], s[80:81]                                ; bed20150
	s_xor_b64 s[84:85], s[76:77], s[82:83]                      ; 88d4524c
	s_add_u32 s86, s44, s36                                     ; 8056242c
	s_addc_u32 s87, s45, s37                                    ; 8257252d
	s_add_u32 s38, s56, s24                                     ; 80261838
	s_addc_u32 s39, s57, s25                                    ; 82271939
	s_add_u32 s26, s70, s62                                     ; 801a3e46
	s_addc_u32 s27, s71, s63                                    ; 821b3f47
	s_add_u32 s44, s84, s76                                     ; 802c4c54
	s_addc_u32 s45, s85, s77                                    ; 822d4d55
	s_xor_b64 s[8:9], s[42:43], s[8:9]                          ; 8888082a
	s_xor_b64 s[8:9], s[86:87], s[8:9]                          ; 88880856
	s_xor_b64 s[12:13], s[54:55], s[12:13]                      ; 888c0c36
	s_xor_b64 s[12:13], s[38:39], s[12:13]                      ; 888c0c26
	s_xor_b64 s[20:21], s[68:69], s[20:21]                      ; 88941444
	s_xor_b64 s[20:21], s[26:27], s[20:21]                      ; 8894141a
	s_xor_b64 s[26:27], s[82:83], s[28:29]                      ; 889a1c52
	s_xor_b64 s[26:27], s[44:45], s[26:27]                      ; 889a1a2c
	s_xor_b64 s[8:9], s[8:9], s[36:37]                          ; 88882408
	s_xor_b64 s[12:13], s[12:13], s[24:25]                      ; 888c180c
	s_xor_b64 s[20:21], s[20:21], s[62:63]                      ; 88943e14
	s_xor_b64 s[24:25], s[26:27], s[76:77]                      ; 88984c1a
	s_xor_b64 s[4:5], s[8:9], s[4:5]                            ; 88840408
	v_xor_b32_e64 v12, s41, 0                                   ; d115000c 00010029
	s_mov_b32 m0, 0                                             ; befc0080
	s_add_u32 s8, s4, s34                                       ; 80082204
	s_waitcnt vmcnt(3)                                          ; bf8c3f73
	v_xor_b32_e32 v13, s40, v2                                  ; 2a1a0428
	v_xor_b32_e32 v14, s51, v2                                  ; 2a1c0433
	s_waitcnt vmcnt(2)                                          ; bf8c3f72
	v_add_co_u32_e32 v15, vcc, v4, v2                           ; 321e0504
	s_addc_u32 s9, s5, s35                                      ; 82092305
	s_xor_b64 s[4:5], s[12:13], s[14:15]                        ; 88840e0c
	v_addc_co_u32_e32 v16, vcc, 0, v5, vcc                      ; 38200a80
	v_add_co_u32_e32 v17, vcc, v6, v2                           ; 32220506
	s_add_u32 s12, s4, s47                                      ; 800c2f04
	v_addc_co_u32_e32 v18, vcc, 0, v7, vcc                      ; 38240e80
	v_add_co_u32_e32 v19, vcc, v15, v2                          ; 3226050f
	s_addc_u32 s13, s5, s50                                     ; 820d3205
	s_xor_b64 s[4:5], s[20:21], s[22:23]                        ; 88841614
	v_addc_co_u32_e32 v20, vcc, 0, v16, vcc                     ; 38282080
	v_add_co_u32_e32 v21, vcc, v17, v2                          ; 322a0511
	v_xor_b32_e32 v23, v19, v15                                 ; 2a2e1f13
	s_add_u32 s14, s4, s60                                      ; 800e3c04
	v_xor_b32_e32 v24, v20, v16                                 ; 2a302114
	v_addc_co_u32_e32 v22, vcc, 0, v18, vcc                     ; 382c2480
	v_xor_b32_e32 v25, v21, v17                                 ; 2a322315
	v_add_co_u32_e32 v27, vcc, v23, v15                         ; 32361f17
	s_addc_u32 s15, s5, s61                                     ; 820f3d05
	s_xor_b64 s[4:5], s[24:25], s[30:31]                        ; 88841e18
	v_xor_b32_e32 v26, v22, v18                                 ; 2a342516
	v_addc_co_u32_e32 v28, vcc, v24, v16, vcc                   ; 38382118
	v_add_co_u32_e32 v29, vcc, v25, v17                         ; 323a2319
	v_xor_b32_e32 v31, v27, v19                                 ; 2a3e271b
	s_add_u32 s20, s4, s74                                      ; 80144a04
	v_xor_b32_e32 v32, v28, v20                                 ; 2a40291c
	v_addc_co_u32_e32 v30, vcc, v26, v18, vcc                   ; 383c251a
	v_add_co_u32_e32 v35, vcc, v27, v19                         ; 3246271b
	v_xor_b32_e32 v33, v29, v21                                 ; 2a422b1d
	s_addc_u32 s21, s5, s75                                     ; 82154b05
	s_xor_b64 s[4:5], s[8:9], s[32:33]                          ; 88842008
	s_xor_b64 s[8:9], s[12:13], s[48:49]                        ; 8888300c
	s_xor_b64 s[12:13], s[14:15], s[58:59]                      ; 888c3a0e
	s_xor_b64 s[14:15], s[20:21], s[72:73]                      ; 888e4814
	v_xor_b32_e32 v34, v30, v22                                 ; 2a442d1e
	v_xor_b32_e32 v39, v35, v23                                 ; 2a4e2f23
	v_addc_co_u32_e32 v36, vcc, v28, v20, vcc                   ; 3848291c
	v_add_co_u32_e32 v37, vcc, v29, v21                         ; 324a2b1d
	v_xor_b32_e32 v40, v36, v24                                 ; 2a503124
	v_addc_co_u32_e32 v38, vcc, v30, v22, vcc                   ; 384c2d1e
	v_add_co_u32_e32 v43, vcc, v39, v27                         ; 32563727
	v_xor_b32_e32 v41, v37, v25                                 ; 2a523325
	v_xor_b32_e32 v42, v38, v26                                 ; 2a543526
	v_xor_b32_e32 v47, v43, v35                                 ; 2a5e472b
	v_addc_co_u32_e32 v44, vcc, v40, v28, vcc                   ; 38583928
	v_add_co_u32_e32 v45, vcc, v41, v29                         ; 325a3b29
	v_xor_b32_e32 v48, v44, v36                                 ; 2a60492c
	v_addc_co_u32_e32 v46, vcc, v42, v30, vcc                   ; 385c3d2a
	v_add_co_u32_e32 v51, vcc, v47, v39                         ; 32664f2f
	v_xor_b32_e32 v49, v45, v37                                 ; 2a624b2d
	v_xor_b32_e32 v50, v46, v38                                 ; 2a644d2e
	v_addc_co_u32_e32 v52, vcc, v48, v40, vcc                   ; 38685130
	v_xor_b32_e32 v55, v51, v43                                 ; 2a6e5733
	v_add_co_u32_e32 v53, vcc, v49, v41                         ; 326a5331
	v_xor_b32_e32 v56, v52, v44                                 ; 2a705934
	v_xor_b32_e32 v57, v53, v45                                 ; 2a725b35
	v_addc_co_u32_e32 v54, vcc, v50, v42, vcc                   ; 386c5532
	v_add_co_u32_e32 v59, vcc, v55, v47                         ; 32765f37
	v_xor_b32_e32 v58, v54, v46                                 ; 2a745d36
	v_addc_co_u32_e32 v60, vcc, v56, v48, vcc                   ; 38786138
	v_add_co_u32_e32 v61, vcc, v57, v49                         ; 327a6339
	v_xor_b32_e32 v63, v59, v51                                 ; 2a7e673b
	v_xor_b32_e32 v64, v60, v52                                 ; 2a80693c
	v_xor_b32_e32 v65, v61, v53                                 ; 2a826b3d
	v_addc_co_u32_e32 v62, vcc, v58, v50, vcc                   ; 387c653a
	v_add_co_u32_e32 v67, vcc, v63, v55                         ; 32866f3f
	v_xor_b32_e32 v66, v62, v54                                 ; 2a846d3e
	v_xor_b32_e32 v71, v67, v59                                 ; 2a8e7743
	v_addc_co_u32_e32 v68, vcc, v64, v56, vcc                   ; 38887140
	v_add_co_u32_e32 v69, vcc, v65, v57                         ; 328a7341
	v_xor_b32_e32 v72, v68, v60                                 ; 2a907944
	v_xor_b32_e32 v73, v69, v61                                 ; 2a927b45
	v_addc_co_u32_e32 v70, vcc, v66, v58, vcc                   ; 388c7542
	v_add_co_u32_e32 v75, vcc, v71, v63                         ; 32967f47
	v_xor_b32_e32 v74, v70, v62                                 ; 2a947d46
	v_xor_b32_e32 v79, v75, v67                                 ; 2a9e874b
	v_addc_co_u32_e32 v76, vcc, v72, v64, vcc                   ; 38988148
	v_add_co_u32_e32 v77, vcc, v73, v65                         ; 329a8349
	v_xor_b32_e32 v80, v76, v68                                 ; 2aa0894c
	v_addc_co_u32_e32 v78, vcc, v74, v66, vcc                   ; 389c854a
	v_add_co_u32_e32 v83, vcc, v79, v71                         ; 32a68f4f
	v_xor_b32_e32 v81, v77, v69                                 ; 2aa28b4d
	v_xor_b32_e32 v82, v78, v70                                 ; 2aa48d4e
	v_addc_co_u32_e32 v84, vcc, v80, v72, vcc                   ; 38a89150
	v_xor_b32_e32 v87, v83, v75                                 ; 2aae9753
	v_add_co_u32_e32 v85, vcc, v81, v73                         ; 32aa9351
	v_xor_b32_e32 v88, v84, v76                                 ; 2ab09954
	v_addc_co_u32_e32 v86, vcc, v82, v74, vcc                   ; 38ac9552
	v_add_co_u32_e32 v91, vcc, v87, v79                         ; 32b69f57
	v_xor_b32_e32 v89, v85, v77                                 ; 2ab29b55
	v_xor_b32_e32 v90, v86, v78                                 ; 2ab49d56
	v_addc_co_u32_e32 v92, vcc, v88, v80, vcc                   ; 38b8a158
	v_xor_b32_e32 v95, v91, v83                                 ; 2abea75b
	v_add_co_u32_e32 v93, vcc, v89, v81                         ; 32baa359
	v_xor_b32_e32 v96, v92, v84                                 ; 2ac0a95c
	v_xor_b32_e32 v97, v93, v85                                 ; 2ac2ab5d
	v_addc_co_u32_e32 v94, vcc, v90, v82, vcc                   ; 38bca55a
	v_add_co_u32_e32 v99, vcc, v95, v87                         ; 32c6af5f
	v_xor_b32_e32 v98, v94, v86                                 ; 2ac4ad5e
	v_addc_co_u32_e32 v100, vcc, v96, v88, vcc                  ; 38c8b160
	v_add_co_u32_e32 v101, vcc, v97, v89                        ; 32cab361
	v_xor_b32_e32 v103, v99, v91                                ; 2aceb763
	v_xor_b32_e32 v104, v100, v92                               ; 2ad0b964
	v_xor_b32_e32 v105, v101, v93                               ; 2ad2bb65
	v_addc_co_u32_e32 v102, vcc, v98, v90, vcc                  ; 38ccb562
	v_add_co_u32_e32 v107, vcc, v103, v95                       ; 32d6bf67
	v_xor_b32_e32 v106, v102, v94                               ; 2ad4bd66
	v_addc_co_u32_e32 v108, vcc, v104, v96, vcc                 ; 38d8c168
	v_add_co_u32_e32 v109, vcc, v105, v97                       ; 32dac369
	v_xor_b32_e32 v111, v107, v99                               ; 2adec76b
	v_xor_b32_e32 v112, v108, v100                              ; 2ae0c96c
	v_addc_co_u32_e32 v110, vcc, v106, v98, vcc                 ; 38dcc56a
	v_xor_b32_e32 v113, v109, v101                              ; 2ae2cb6d
	v_add_co_u32_e32 v115, vcc, v111, v103                      ; 32e6cf6f
	v_xor_b32_e32 v114, v110, v102                              ; 2ae4cd6e
	v_addc_co_u32_e32 v116, vcc, v112, v104, vcc                ; 38e8d170
	v_add_co_u32_e32 v117, vcc, v113, v105                      ; 32ead371
	v_xor_b32_e32 v119, v115, v107                              ; 2aeed773
	v_xor_b32_e32 v120, v116, v108                              ; 2af0d974
	v_xor_b32_e32 v121, v117, v109                              ; 2af2db75
	v_addc_co_u32_e32 v118, vcc, v114, v106, vcc                ; 38ecd572
	v_add_co_u32_e32 v123, vcc, v119, v111                      ; 32f6df77
	v_xor_b32_e32 v122, v118, v110                              ; 2af4dd76
	v_addc_co_u32_e32 v124, vcc, v120, v112, vcc                ; 38f8e178
	v_add_co_u32_e32 v125, vcc, v121, v113                      ; 32fae379
	v_xor_b32_e32 v127, v123, v115                              ; 2afee77b
	v_xor_b32_e32 v128, v124, v116                              ; 2b00e97c
	v_addc_co_u32_e32 v126, vcc, v122, v114, vcc                ; 38fce57a
	v_xor_b32_e32 v129, v125, v117                              ; 2b02eb7d
	v_add_co_u32_e32 v131, vcc, v127, v119                      ; 3306ef7f
	v_xor_b32_e32 v130, v126, v118                              ; 2b04ed7e
	v_addc_co_u32_e32 v132, vcc, v128, v120, vcc                ; 3908f180
	v_add_co_u32_e32 v133, vcc, v129, v121                      ; 330af381
	v_addc_co_u32_e32 v134, vcc, v130, v122, vcc                ; 390cf582
	s_waitcnt vmcnt(1)                                          ; bf8c3f71
	v_add_co_u32_e32 v135, vcc, v8, v2                          ; 330e0508
	v_addc_co_u32_e32 v136, vcc, 0, v9, vcc                     ; 39101280
	v_add_co_u32_e32 v137, vcc, v10, v2                         ; 3312050a
	v_addc_co_u32_e32 v138, vcc, 0, v11, vcc                    ; 39141680
	v_add_co_u32_e32 v139, vcc, v135, v2                        ; 33160587
	v_addc_co_u32_e32 v140, vcc, 0, v136, vcc                   ; 39191080
	v_add_co_u32_e32 v141, vcc, v137, v2                        ; 331a0589
	v_xor_b32_e32 v143, v139, v135                              ; 2b1f0f8b
	v_xor_b32_e32 v144, v140, v136                              ; 2b21118c
	v_addc_co_u32_e32 v142, vcc, 0, v138, vcc                   ; 391d1480
	v_xor_b32_e32 v145, v141, v137                              ; 2b23138d
	v_add_co_u32_e32 v147, vcc, v143, v135                      ; 33270f8f
	v_xor_b32_e32 v146, v142, v138                              ; 2b25158e
	v_addc_co_u32_e32 v148, vcc, v144, v136, vcc                ; 39291190
	v_add_co_u32_e32 v149, vcc, v145, v137                      ; 332b1391
	v_xor_b32_e32 v151, v147, v139                              ; 2b2f1793
	v_xor_b32_e32 v152, v148, v140                              ; 2b311994
	v_addc_co_u32_e32 v150, vcc, v146, v138, vcc                ; 392d1592
	v_add_co_u32_e32 v155, vcc, v147, v139                      ; 33371793
	v_xor_b32_e32 v153, v149, v141                              ; 2b331b95
	v_xor_b32_e32 v154, v150, v142                              ; 2b351d96
	v_addc_co_u32_e32 v156, vcc, v148, v140, vcc                ; 39391994
	v_add_co_u32_e32 v157, vcc, v149, v141                      ; 333b1b95
	v_xor_b32_e32 v159, v155, v143                              ; 2b3f1f9b
	v_xor_b32_e32 v160, v156, v144                              ; 2b41219c
	v_addc_co_u32_e32 v158, vcc, v150, v142, vcc                ; 393d1d96
	v_xor_b32_e32 v161, v157, v145                              ; 2b43239d
	v_add_co_u32_e32 v163, vcc, v159, v147                      ; 3347279f
	v_xor_b32_e32 v162, v158, v146                              ; 2b45259e
	v_addc_co_u32_e32 v164, vcc, v160, v148, vcc                ; 394929a0
	v_add_co_u32_e32 v165, vcc, v161, v149                      ; 334b2ba1
	v_xor_b32_e32 v167, v163, v155                              ; 2b4f37a3
	v_xor_b32_e32 v168, v164, v156                              ; 2b5139a4
	v_addc_co_u32_e32 v166, vcc, v162, v150, vcc                ; 394d2da2
	v_xor_b32_e32 v169, v165, v157                              ; 2b533ba5
	v_add_co_u32_e32 v171, vcc, v167, v159                      ; 33573fa7
	v_xor_b32_e32 v170, v166, v158                              ; 2b553da6
	v_addc_co_u32_e32 v172, vcc, v168, v160, vcc                ; 395941a8
	v_add_co_u32_e32 v173, vcc, v169, v161                      ; 335b43a9
	v_xor_b32_e32 v175, v171, v163                              ; 2b5f47ab
	v_xor_b32_e32 v176, v172, v164                              ; 2b6149ac
	v_addc_co_u32_e32 v174, vcc, v170, v162, vcc                ; 395d45aa
	v_xor_b32_e32 v177, v173, v165                              ; 2b634bad
	v_add_co_u32_e32 v179, vcc, v175, v167                      ; 33674faf
	v_xor_b32_e32 v178, v174, v166                              ; 2b654dae
	v_addc_co_u32_e32 v180, vcc, v176, v168, vcc                ; 396951b0
	v_add_co_u32_e32 v181, vcc, v177, v169                      ; 336b53b1
	v_xor_b32_e32 v183, v179, v171                              ; 2b6f57b3
	v_xor_b32_e32 v184, v180, v172                              ; 2b7159b4
	v_xor_b32_e32 v185, v181, v173                              ; 2b735bb5
	v_addc_co_u32_e32 v182, vcc, v178, v170, vcc                ; 396d55b2
	v_add_co_u32_e32 v187, vcc, v183, v175                      ; 33775fb7
	v_xor_b32_e32 v186, v182, v174                              ; 2b755db6
	v_addc_co_u32_e32 v188, vcc, v184, v176, vcc                ; 397961b8
	v_add_co_u32_e32 v189, vcc, v185, v177                      ; 337b63b9
	v_xor_b32_e32 v191, v187, v179                              ; 2b7f67bb
	v_xor_b32_e32 v192, v188, v180                              ; 2b8169bc
	v_addc_co_u32_e32 v190, vcc, v186, v178, vcc                ; 397d65ba
	v_xor_b32_e32 v193, v189, v181                              ; 2b836bbd
	v_add_co_u32_e32 v195, vcc, v191, v183                      ; 33876fbf
	v_xor_b32_e32 v194, v190, v182                              ; 2b856dbe
	v_addc_co_u32_e32 v196, vcc, v192, v184, vcc                ; 398971c0
	v_add_co_u32_e32 v197, vcc, v193, v185                      ; 338b73c1
	v_xor_b32_e32 v199, v195, v187                              ; 2b8f77c3
	v_xor_b32_e32 v200, v196, v188                              ; 2b9179c4
	v_xor_b32_e32 v201, v197, v189                              ; 2b937bc5
	v_addc_co_u32_e32 v198, vcc, v194, v186, vcc                ; 398d75c2
	v_add_co_u32_e32 v203, vcc, v199, v191                      ; 33977fc7
	v_xor_b32_e32 v202, v198, v190                              ; 2b957dc6
	v_addc_co_u32_e32 v204, vcc, v200, v192, vcc                ; 399981c8
	v_add_co_u32_e32 v205, vcc, v201, v193                      ; 339b83c9
	v_xor_b32_e32 v207, v203, v195                              ; 2b9f87cb
	v_xor_b32_e32 v208, v204, v196                              ; 2ba189cc
	v_addc_co_u32_e32 v206, vcc, v202, v194, vcc                ; 399d85ca
	v_xor_b32_e32 v209, v205, v197                              ; 2ba38bcd
	v_add_co_u32_e32 v211, vcc, v207, v199                      ; 33a78fcf
	v_xor_b32_e32 v210, v206, v198                              ; 2ba58dce
	v_addc_co_u32_e32 v212, vcc, v208, v200, vcc                ; 39a991d0
	v_add_co_u32_e32 v213, vcc, v209, v201                      ; 33ab93d1
	v_xor_b32_e32 v215, v211, v203                              ; 2baf97d3
	v_xor_b32_e32 v216, v212, v204                              ; 2bb199d4
	v_addc_co_u32_e32 v214, vcc, v210, v202, vcc                ; 39ad95d2
	v_xor_b32_e32 v217, v213, v205                              ; 2bb39bd5
	v_add_co_u32_e32 v219, vcc, v215, v207                      ; 33b79fd7
	v_xor_b32_e32 v218, v214, v206                              ; 2bb59dd6
	v_addc_co_u32_e32 v220, vcc, v216, v208, vcc                ; 39b9a1d8
	v_add_co_u32_e32 v221, vcc, v217, v209                      ; 33bba3d9
	v_xor_b32_e32 v223, v219, v211                              ; 2bbfa7db
	v_xor_b32_e32 v224, v220, v212                              ; 2bc1a9dc
	v_addc_co_u32_e32 v222, vcc, v218, v210, vcc                ; 39bda5da
	v_xor_b32_e32 v225, v221, v213                              ; 2bc3abdd
	v_add_co_u32_e32 v227, vcc, v223, v215                      ; 33c7afdf
	v_xor_b32_e32 v226, v222, v214                              ; 2bc5adde
	v_addc_co_u32_e32 v228, vcc, v224, v216, vcc                ; 39c9b1e0
	v_add_co_u32_e32 v229, vcc, v225, v217                      ; 33cbb3e1
	v_xor_b32_e32 v231, v227, v219                              ; 2bcfb7e3
	v_xor_b32_e32 v232, v228, v220                              ; 2bd1b9e4
	v_addc_co_u32_e32 v230, vcc, v226, v218, vcc                ; 39cdb5e2
	v_xor_b32_e32 v233, v229, v221                              ; 2bd3bbe5
	v_add_co_u32_e32 v235, vcc, v231, v223                      ; 33d7bfe7
	v_xor_b32_e32 v234, v230, v222                              ; 2bd5bde6
	v_addc_co_u32_e32 v236, vcc, v232, v224, vcc                ; 39d9c1e8
	v_add_co_u32_e32 v237, vcc, v233, v225                      ; 33dbc3e9
	v_xor_b32_e32 v239, v235, v227                              ; 2bdfc7eb
	v_xor_b32_e32 v240, v236, v228                              ; 2be1c9ec
	v_addc_co_u32_e32 v238, vcc, v234, v226, vcc                ; 39ddc5ea
	v_xor_b32_e32 v241, v237, v229                              ; 2be3cbed
	v_add_co_u32_e32 v243, vcc, v239, v231                      ; 33e7cfef
	v_xor_b32_e64 v255, s52, 0                                  ; d11500ff 00010034
	v_xor_b32_e32 v242, v238, v230                              ; 2be5cdee
	v_xor_b32_e32 v0, s66, v2                                   ; 2a000442
	v_addc_co_u32_e32 v244, vcc, v240, v232, vcc                ; 39e9d1f0
	v_add_co_u32_e32 v245, vcc, v241, v233                      ; 33ebd3f1
	v_xor_b32_e32 v247, v243, v235                              ; 2befd7f3
	v_xor_b32_e32 v248, v244, v236                              ; 2bf1d9f4
	v_addc_co_u32_e32 v246, vcc, v242, v234, vcc                ; 39edd5f2
	v_xor_b32_e32 v249, v245, v237                              ; 2bf3dbf5
	v_add_co_u32_e32 v251, vcc, v247, v239                      ; 33f7dff7
	v_xor_b32_e32 v250, v246, v238                              ; 2bf5ddf6
	v_addc_co_u32_e32 v252, vcc, v248, v240, vcc                ; 39f9e1f8
	v_add_co_u32_e32 v253, vcc, v249, v241                      ; 33fbe3f9
	v_addc_co_u32_e32 v254, vcc, v250, v242, vcc                ; 39fde5fa
	s_waitcnt vmcnt(0)                                          ; bf8c3f70
	ds_write_addtid_b32 v3                                      ; d83a0000 00000300
	ds_write_addtid_b32 v11 offset:256                          ; d83a0100 00000b00
	ds_write_addtid_b32 v10 offset:512                          ; d83a0200 00000a00
	v_xor_b32_e64 v3, s67, 0                                    ; d1150003 00010043
	v_xor_b32_e32 v2, s80, v2                                   ; 2a040450
	v_xor_b32_e64 v10, s81, 0                                   ; d115000a 00010051
	v_xor_b32_e32 v13, v13, v4                                  ; 2a1a090d
	v_xor_b32_e32 v12, v12, v5                                  ; 2a180b0c
	v_xor_b32_e32 v14, v14, v6                                  ; 2a1c0d0e
	v_xor_b32_e32 v255, v255, v7                                ; 2bfe0fff
	v_xor_b32_e32 v0, v0, v8                                    ; 2a001100
	v_xor_b32_e32 v3, v3, v9                                    ; 2a061303
	v_mov_b32_e32 v4, v13                                       ; 7e08030d
	v_mov_b32_e32 v5, v12                                       ; 7e0a030c
	v_mov_b32_e32 v6, v14                                       ; 7e0c030e
	v_mov_b32_e32 v7, v255                                      ; 7e0e03ff
	v_mov_b32_e32 v8, v0                                        ; 7e100300
	v_mov_b32_e32 v9, v3                                        ; 7e120303
	ds_write_addtid_b32 v2 offset:768                           ; d83a0300 00000200
	ds_write_addtid_b32 v0 offset:1024                          ; d83a0400 00000000
	ds_write_addtid_b32 v3 offset:1280                          ; d83a0500 00000300
	v_lshrrev_b64 v[2:3], 32, v[4:5]                            ; d2900002 000208a0
	v_lshrrev_b64 v[6:7], 32, v[6:7]                            ; d2900006 00020ca0
	v_lshlrev_b64 v[2:3], 5, v[2:3]                             ; d28f0002 00020485
	v_lshlrev_b64 v[6:7], 5, v[6:7]                             ; d28f0006 00020c85
	ds_read_addtid_b32 v11 offset:512                           ; d96c0200 0b000000
	ds_read_addtid_b32 v0 offset:768                            ; d96c0300 00000000
	ds_read_addtid_b32 v3 offset:1024                           ; d96c0400 03000000
	ds_read_addtid_b32 v4 offset:1280                           ; d96c0500 04000000
	ds_read_addtid_b32 v5 offset:256                            ; d96c0100 05000000
	ds_read_addtid_b32 v7 offset:256                            ; d96c0100 07000000
	v_lshrrev_b64 v[8:9], 32, v[8:9]                            ; d2900008 000210a0
	v_add3_u32 v13, v13, v2, v12                                ; d1ff000d 0432050d
	v_add3_u32 v14, v14, v6, v255                               ; d1ff000e 07fe0d0e
	s_waitcnt lgkmcnt(4)                                        ; bf8cc47f
	v_xor_b32_e32 v11, v0, v11                                  ; 2a161700
	v_lshlrev_b64 v[8:9], 5, v[8:9]                             ; d28f0008 00021085
	ds_write_addtid_b32 v11 offset:256                          ; d83a0100 00000b00
	ds_read_addtid_b32 v255                                     ; d96c0000 ff000000
	s_waitcnt lgkmcnt(2)                                        ; bf8cc27f
	v_xor_b32_e32 v10, v10, v7                                  ; 2a140f0a
	v_add3_u32 v3, v3, v8, v4                                   ; d1ff0003 04121103
	v_mov_b32_e32 v12, v10                                      ; 7e18030a
	v_lshrrev_b64 v[6:7], 32, v[11:12]                          ; d2900006 000216a0
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_cmp_eq_i32_e32 vcc, 0, v255                               ; 7d85fe80
	v_lshlrev_b64 v[6:7], 5, v[6:7]                             ; d28f0006 00020c85
	v_add3_u32 v5, v5, v6, v10                                  ; d1ff0005 042a0d05
BB1:
	v_mov_b32_e32 v0, 0                                         ; 7e000280
	buffer_store_dword v0, v1, s[16:19], 0 offen                ; e0701000 80040001
	s_and_saveexec_b64 s[20:21], vcc                            ; be94206a
BB6:
	s_andn2_wrexec_b64 s[20:21], s[20:21]                       ; be943614
	s_cbranch_scc1 BB1                                          ; bf85fffa
BB7:
	s_mov_b64 exec, -1                                          ; befe01c1
	v_add_co_u32_e32 v131, vcc, v131, v13                       ; 33061b83
	v_addc_co_u32_e32 v132, vcc, 0, v132, vcc                   ; 39090880
	v_add_co_u32_e32 v133, vcc, v133, v14                       ; 330a1d85
	v_xor_b32_e32 v131, v131, v127                              ; 2b06ff83
	v_xor_b32_e32 v132, v132, v128                              ; 2b090184
	v_addc_co_u32_e32 v134, vcc, 0, v134, vcc                   ; 390d0c80
	v_add_co_u32_e32 v251, vcc, v251, v3                        ; 33f607fb
	v_xor_b32_e32 v133, v133, v129                              ; 2b0b0385
	v_xor_b32_e32 v134, v134, v130                              ; 2b0d0586
	v_addc_co_u32_e32 v252, vcc, 0, v252, vcc                   ; 39f9f880
	v_add_co_u32_e32 v253, vcc, v253, v5                        ; 33fa0bfd
	v_xor_b32_e32 v251, v251, v247                              ; 2bf7effb
	v_xor_b32_e32 v252, v252, v248                              ; 2bf9f1fc
	v_addc_co_u32_e32 v254, vcc, 0, v254, vcc                   ; 39fdfc80
	v_add_co_u32_e32 v131, vcc, v131, v123                      ; 3306f783
	v_xor_b32_e32 v253, v253, v249                              ; 2bfbf3fd
	v_xor_b32_e32 v254, v254, v250                              ; 2bfdf5fe
	v_addc_co_u32_e32 v132, vcc, v132, v124, vcc                ; 3908f984
	v_add_co_u32_e32 v133, vcc, v133, v125                      ; 330afb85
	v_xor_b32_e32 v131, v131, v119                              ; 2b06ef83
	v_xor_b32_e32 v132, v132, v120                              ; 2b08f184
	v_xor_b32_e32 v133, v133, v121                              ; 2b0af385
	v_addc_co_u32_e32 v134, vcc, v134, v126, vcc                ; 390cfd86
	v_add_co_u32_e32 v251, vcc, v251, v243                      ; 33f7e7fb
	v_xor_b32_e32 v134, v134, v122                              ; 2b0cf586
	v_addc_co_u32_e32 v252, vcc, v252, v244, vcc                ; 39f9e9fc
	v_add_co_u32_e32 v253, vcc, v253, v245                      ; 33fbebfd
	v_xor_b32_e32 v251, v251, v239                              ; 2bf7dffb
	v_xor_b32_e32 v252, v252, v240                              ; 2bf9e1fc
	v_xor_b32_e32 v253, v253, v241                              ; 2bfbe3fd
	v_addc_co_u32_e32 v254, vcc, v254, v246, vcc                ; 39fdedfe
	v_add_co_u32_e32 v131, vcc, v131, v115                      ; 3306e783
	v_xor_b32_e32 v254, v254, v242                              ; 2bfde5fe
	v_addc_co_u32_e32 v132, vcc, v132, v116, vcc                ; 3908e984
	v_add_co_u32_e32 v133, vcc, v133, v117                      ; 330aeb85
	v_xor_b32_e32 v131, v131, v111                              ; 2b06df83
	v_xor_b32_e32 v132, v132, v112                              ; 2b08e184
	v_xor_b32_e32 v133, v133, v113                              ; 2b0ae385
	v_addc_co_u32_e32 v134, vcc, v134, v118, vcc                ; 390ced86
	v_add_co_u32_e32 v251, vcc, v251, v235                      ; 33f7d7fb
	v_xor_b32_e32 v134, v134, v114                              ; 2b0ce586
	v_addc_co_u32_e32 v252, vcc, v252, v236, vcc                ; 39f9d9fc
	v_add_co_u32_e32 v253, vcc, v253, v237                      ; 33fbdbfd
	v_xor_b32_e32 v251, v251, v231                              ; 2bf7cffb
	v_xor_b32_e32 v252, v252, v232                              ; 2bf9d1fc
	v_addc_co_u32_e32 v254, vcc, v254, v238, vcc                ; 39fdddfe
	v_add_co_u32_e32 v131, vcc, v131, v107                      ; 3306d783
	v_xor_b32_e32 v253, v253, v233                              ; 2bfbd3fd
	v_xor_b32_e32 v254, v254, v234                              ; 2bfdd5fe
	v_addc_co_u32_e32 v132, vcc, v132, v108, vcc                ; 3908d984
	v_add_co_u32_e32 v133, vcc, v133, v109                      ; 330adb85
	v_xor_b32_e32 v131, v131, v103                              ; 2b06cf83
	v_xor_b32_e32 v132, v132, v104                              ; 2b08d184
	v_xor_b32_e32 v133, v133, v105                              ; 2b0ad385
	v_addc_co_u32_e32 v134, vcc, v134, v110, vcc                ; 390cdd86
	v_add_co_u32_e32 v251, vcc, v251, v227                      ; 33f7c7fb
	v_xor_b32_e32 v134, v134, v106                              ; 2b0cd586
	v_xor_b32_e32 v251, v251, v223                              ; 2bf7bffb
	v_addc_co_u32_e32 v252, vcc, v252, v228, vcc                ; 39f9c9fc
	v_add_co_u32_e32 v253, vcc, v253, v229                      ; 33fbcbfd
	v_xor_b32_e32 v252, v252, v224                              ; 2bf9c1fc
	v_addc_co_u32_e32 v254, vcc, v254, v230, vcc                ; 39fdcdfe
	v_add_co_u32_e32 v131, vcc, v131, v99                       ; 3306c783
	v_xor_b32_e32 v253, v253, v225                              ; 2bfbc3fd
	v_xor_b32_e32 v254, v254, v226                              ; 2bfdc5fe
	v_addc_co_u32_e32 v132, vcc, v132, v100, vcc                ; 3908c984
	v_add_co_u32_e32 v133, vcc, v133, v101                      ; 330acb85
	v_xor_b32_e32 v131, v131, v95                               ; 2b06bf83
	v_xor_b32_e32 v132, v132, v96                               ; 2b08c184
	v_xor_b32_e32 v133, v133, v97                               ; 2b0ac385
	v_addc_co_u32_e32 v134, vcc, v134, v102, vcc                ; 390ccd86
	v_add_co_u32_e32 v251, vcc, v251, v219                      ; 33f7b7fb
	v_xor_b32_e32 v134, v134, v98                               ; 2b0cc586
	v_addc_co_u32_e32 v252, vcc, v252, v220, vcc                ; 39f9b9fc
	v_add_co_u32_e32 v253, vcc, v253, v221                      ; 33fbbbfd
	v_xor_b32_e32 v251, v251, v215                              ; 2bf7affb
	v_xor_b32_e32 v252, v252, v216                              ; 2bf9b1fc
	v_xor_b32_e32 v253, v253, v217                              ; 2bfbb3fd
	v_addc_co_u32_e32 v254, vcc, v254, v222, vcc                ; 39fdbdfe
	v_add_co_u32_e32 v131, vcc, v131, v91                       ; 3306b783
	v_xor_b32_e32 v254, v254, v218                              ; 2bfdb5fe
	v_addc_co_u32_e32 v132, vcc, v132, v92, vcc                 ; 3908b984
	v_add_co_u32_e32 v133, vcc, v133, v93                       ; 330abb85
	v_xor_b32_e32 v131, v131, v87                               ; 2b06af83
	v_xor_b32_e32 v132, v132, v88                               ; 2b08b184
	v_addc_co_u32_e32 v134, vcc, v134, v94, vcc                 ; 390cbd86
	v_add_co_u32_e32 v251, vcc, v251, v211                      ; 33f7a7fb
	v_xor_b32_e32 v133, v133, v89                               ; 2b0ab385
	v_xor_b32_e32 v134, v134, v90                               ; 2b0cb586
	v_addc_co_u32_e32 v252, vcc, v252, v212, vcc                ; 39f9a9fc
	v_add_co_u32_e32 v253, vcc, v253, v213                      ; 33fbabfd
	v_xor_b32_e32 v251, v251, v207                              ; 2bf79ffb
	v_xor_b32_e32 v252, v252, v208                              ; 2bf9a1fc
	v_xor_b32_e32 v253, v253, v209                              ; 2bfba3fd
	v_addc_co_u32_e32 v254, vcc, v254, v214, vcc                ; 39fdadfe
	v_add_co_u32_e32 v131, vcc, v131, v83                       ; 3306a783
	v_xor_b32_e32 v254, v254, v210                              ; 2bfda5fe
	v_addc_co_u32_e32 v132, vcc, v132, v84, vcc                 ; 3908a984
	v_add_co_u32_e32 v133, vcc, v133, v85                       ; 330aab85
	v_xor_b32_e32 v131, v131, v79                               ; 2b069f83
	v_xor_b32_e32 v132, v132, v80                               ; 2b08a184
	v_addc_co_u32_e32 v134, vcc, v134, v86, vcc                 ; 390cad86
	v_add_co_u32_e32 v251, vcc, v251, v203                      ; 33f797fb
	v_xor_b32_e32 v133, v133, v81                               ; 2b0aa385
	v_xor_b32_e32 v134, v134, v82                               ; 2b0ca586
	v_xor_b32_e32 v251, v251, v199                              ; 2bf78ffb
	v_addc_co_u32_e32 v252, vcc, v252, v204, vcc                ; 39f999fc
	v_add_co_u32_e32 v253, vcc, v253, v205                      ; 33fb9bfd
	v_xor_b32_e32 v252, v252, v200                              ; 2bf991fc
	v_xor_b32_e32 v253, v253, v201                              ; 2bfb93fd
	v_addc_co_u32_e32 v254, vcc, v254, v206, vcc                ; 39fd9dfe
	v_add_co_u32_e32 v131, vcc, v131, v75                       ; 33069783
	v_xor_b32_e32 v254, v254, v202                              ; 2bfd95fe
	v_addc_co_u32_e32 v132, vcc, v132, v76, vcc                 ; 39089984
	v_add_co_u32_e32 v133, vcc, v133, v77                       ; 330a9b85
	v_xor_b32_e32 v131, v131, v71                               ; 2b068f83
	v_xor_b32_e32 v132, v132, v72                               ; 2b089184
	v_xor_b32_e32 v133, v133, v73                               ; 2b0a9385
	v_addc_co_u32_e32 v134, vcc, v134, v78, vcc                 ; 390c9d86
	v_add_co_u32_e32 v251, vcc, v251, v195                      ; 33f787fb
	v_xor_b32_e32 v134, v134, v74                               ; 2b0c9586
	v_xor_b32_e32 v251, v251, v191                              ; 2bf77ffb
	v_addc_co_u32_e32 v252, vcc, v252, v196, vcc                ; 39f989fc
	v_add_co_u32_e32 v253, vcc, v253, v197                      ; 33fb8bfd
	v_xor_b32_e32 v252, v252, v192                              ; 2bf981fc
	v_xor_b32_e32 v253, v253, v193                              ; 2bfb83fd
	v_addc_co_u32_e32 v254, vcc, v254, v198, vcc                ; 39fd8dfe
	v_add_co_u32_e32 v131, vcc, v131, v67                       ; 33068783
	v_xor_b32_e32 v254, v254, v194                              ; 2bfd85fe
	v_xor_b32_e32 v131, v131, v63                               ; 2b067f83
	v_addc_co_u32_e32 v132, vcc, v132, v68, vcc                 ; 39088984
	v_add_co_u32_e32 v133, vcc, v133, v69                       ; 330a8b85
	v_xor_b32_e32 v132, v132, v64                               ; 2b088184
	v_addc_co_u32_e32 v134, vcc, v134, v70, vcc                 ; 390c8d86
	s_load_dwordx4 s[16:19], s[2:3], 0x40                       ; c00a0401 00000040
	v_add_co_u32_e32 v251, vcc, v251, v187                      ; 33f777fb
	v_xor_b32_e32 v133, v133, v65                               ; 2b0a8385
	v_xor_b32_e32 v134, v134, v66                               ; 2b0c8586
	v_xor_b32_e32 v251, v251, v183                              ; 2bf76ffb
	v_addc_co_u32_e32 v252, vcc, v252, v188, vcc                ; 39f979fc
	v_add_co_u32_e32 v253, vcc, v253, v189                      ; 33fb7bfd
	v_xor_b32_e32 v252, v252, v184                              ; 2bf971fc
	v_addc_co_u32_e32 v254, vcc, v254, v190, vcc                ; 39fd7dfe
	v_add_co_u32_e32 v131, vcc, v131, v59                       ; 33067783
	v_xor_b32_e32 v253, v253, v185                              ; 2bfb73fd
	v_xor_b32_e32 v254, v254, v186                              ; 2bfd75fe
	v_addc_co_u32_e32 v132, vcc, v132, v60, vcc                 ; 39087984
	v_add_co_u32_e32 v133, vcc, v133, v61                       ; 330a7b85
	v_xor_b32_e32 v131, v131, v55                               ; 2b066f83
	v_xor_b32_e32 v132, v132, v56                               ; 2b087184
	v_addc_co_u32_e32 v134, vcc, v134, v62, vcc                 ; 390c7d86
	v_add_co_u32_e32 v251, vcc, v251, v179                      ; 33f767fb
	v_xor_b32_e32 v133, v133, v57                               ; 2b0a7385
	v_xor_b32_e32 v134, v134, v58                               ; 2b0c7586
	v_addc_co_u32_e32 v252, vcc, v252, v180, vcc                ; 39f969fc
	v_add_co_u32_e32 v253, vcc, v253, v181                      ; 33fb6bfd
	v_xor_b32_e32 v251, v251, v175                              ; 2bf75ffb
	v_xor_b32_e32 v252, v252, v176                              ; 2bf961fc
	v_xor_b32_e32 v253, v253, v177                              ; 2bfb63fd
	v_addc_co_u32_e32 v254, vcc, v254, v182, vcc                ; 39fd6dfe
	v_add_co_u32_e32 v131, vcc, v131, v51                       ; 33066783
	v_xor_b32_e32 v254, v254, v178                              ; 2bfd65fe
	v_addc_co_u32_e32 v132, vcc, v132, v52, vcc                 ; 39086984
	v_add_co_u32_e32 v133, vcc, v133, v53                       ; 330a6b85
	v_xor_b32_e32 v131, v131, v47                               ; 2b065f83
	v_xor_b32_e32 v132, v132, v48                               ; 2b086184
	v_xor_b32_e32 v133, v133, v49                               ; 2b0a6385
	v_addc_co_u32_e32 v134, vcc, v134, v54, vcc                 ; 390c6d86
	v_add_co_u32_e32 v251, vcc, v251, v171                      ; 33f757fb
	v_xor_b32_e32 v134, v134, v50                               ; 2b0c6586
	v_addc_co_u32_e32 v252, vcc, v252, v172, vcc                ; 39f959fc
	v_add_co_u32_e32 v253, vcc, v253, v173                      ; 33fb5bfd
	v_xor_b32_e32 v251, v251, v167                              ; 2bf74ffb
	v_xor_b32_e32 v252, v252, v168                              ; 2bf951fc
	v_addc_co_u32_e32 v254, vcc, v254, v174, vcc                ; 39fd5dfe
	v_add_co_u32_e32 v131, vcc, v131, v43                       ; 33065783
	v_xor_b32_e32 v253, v253, v169                              ; 2bfb53fd
	v_xor_b32_e32 v254, v254, v170                              ; 2bfd55fe
	v_addc_co_u32_e32 v132, vcc, v132, v44, vcc                 ; 39085984
	v_add_co_u32_e32 v133, vcc, v133, v45                       ; 330a5b85
	v_xor_b32_e32 v131, v131, v39                               ; 2b064f83
	v_xor_b32_e32 v132, v132, v40                               ; 2b085184
	v_xor_b32_e32 v133, v133, v41                               ; 2b0a5385
	v_addc_co_u32_e32 v134, vcc, v134, v46, vcc                 ; 390c5d86
	v_add_co_u32_e32 v251, vcc, v251, v163                      ; 33f747fb
	v_xor_b32_e32 v134, v134, v42                               ; 2b0c5586
	v_addc_co_u32_e32 v252, vcc, v252, v164, vcc                ; 39f949fc
	v_add_co_u32_e32 v253, vcc, v253, v165                      ; 33fb4bfd
	v_xor_b32_e32 v251, v251, v159                              ; 2bf73ffb
	v_xor_b32_e32 v252, v252, v160                              ; 2bf941fc
	v_addc_co_u32_e32 v254, vcc, v254, v166, vcc                ; 39fd4dfe
	v_add_co_u32_e32 v131, vcc, v131, v35                       ; 33064783
	v_xor_b32_e32 v253, v253, v161                              ; 2bfb43fd
	v_xor_b32_e32 v254, v254, v162                              ; 2bfd45fe
	v_addc_co_u32_e32 v132, vcc, v132, v36, vcc                 ; 39084984
	v_add_co_u32_e32 v133, vcc, v133, v37                       ; 330a4b85
	v_xor_b32_e32 v131, v131, v27                               ; 2b063783
	v_xor_b32_e32 v132, v132, v28                               ; 2b083984
	v_xor_b32_e32 v133, v133, v29                               ; 2b0a3b85
	v_addc_co_u32_e32 v134, vcc, v134, v38, vcc                 ; 390c4d86
	v_add_co_u32_e32 v251, vcc, v251, v155                      ; 33f737fb
	v_xor_b32_e32 v134, v134, v30                               ; 2b0c3d86
	v_addc_co_u32_e32 v252, vcc, v252, v156, vcc                ; 39f939fc
	v_add_co_u32_e32 v253, vcc, v253, v157                      ; 33fb3bfd
	v_xor_b32_e32 v251, v251, v147                              ; 2bf727fb
	v_xor_b32_e32 v252, v252, v148                              ; 2bf929fc
	v_addc_co_u32_e32 v254, vcc, v254, v158, vcc                ; 39fd3dfe
	v_add_co_u32_e32 v131, vcc, v131, v23                       ; 33062f83
	v_xor_b32_e32 v253, v253, v149                              ; 2bfb2bfd
	v_xor_b32_e32 v254, v254, v150                              ; 2bfd2dfe
	v_addc_co_u32_e32 v132, vcc, v132, v24, vcc                 ; 39083184
	v_add_co_u32_e32 v133, vcc, v133, v25                       ; 330a3385
	v_xor_b32_e32 v131, v131, v19                               ; 2b062783
	v_xor_b32_e32 v132, v132, v20                               ; 2b082984
	v_addc_co_u32_e32 v134, vcc, v134, v26, vcc                 ; 390c3586
	v_add_co_u32_e32 v251, vcc, v251, v143                      ; 33f71ffb
	v_xor_b32_e32 v133, v133, v21                               ; 2b0a2b85
	v_xor_b32_e32 v134, v134, v22                               ; 2b0c2d86
	v_xor_b32_e32 v251, v251, v139                              ; 2bf717fb
	v_addc_co_u32_e32 v252, vcc, v252, v144, vcc                ; 39f921fc
	v_add_co_u32_e32 v253, vcc, v253, v145                      ; 33fb23fd
	v_xor_b32_e32 v252, v252, v140                              ; 2bf919fc
	v_addc_co_u32_e32 v254, vcc, v254, v146, vcc                ; 39fd25fe
	v_add_co_u32_e32 v131, vcc, v131, v15                       ; 33061f83
	v_xor_b32_e32 v253, v253, v141                              ; 2bfb1bfd
	v_xor_b32_e32 v254, v254, v142                              ; 2bfd1dfe
	v_addc_co_u32_e32 v132, vcc, v132, v16, vcc                 ; 39082184
	v_add_co_u32_e32 v133, vcc, v133, v17                       ; 330a2385
	v_xor_b32_e32 v131, v131, v31                               ; 2b063f83
	s_xor_b64 s[2:3], s[4:5], s[6:7]                            ; 88820604
	v_xor_b32_e32 v132, v132, v32                               ; 2b084184
	v_xor_b32_e32 v133, v133, v33                               ; 2b0a4385
	v_addc_co_u32_e32 v134, vcc, v134, v18, vcc                 ; 390c2586
	v_add_co_u32_e32 v251, vcc, v251, v135                      ; 33f70ffb
	s_mov_b32 s6, 0xc9d11f96                                    ; be8600ff c9d11f96
	s_add_u32 s2, s2, s1                                        ; 80020102
	s_xor_b64 s[4:5], s[8:9], s[10:11]                          ; 88840a08
	s_mov_b32 s7, 0x6894e6bf                                    ; be8700ff 6894e6bf
	s_mov_b32 s8, 0x17aa874a                                    ; be8800ff 17aa874a
	v_xor_b32_e32 v134, v134, v34                               ; 2b0c4586
	v_xor_b32_e32 v251, v251, v151                              ; 2bf72ffb
	v_addc_co_u32_e32 v252, vcc, v252, v136, vcc                ; 39f911fc
	v_add_co_u32_e32 v253, vcc, v253, v137                      ; 33fb13fd
	s_mov_b32 s9, 0xeac11325                                    ; be8900ff eac11325
	s_add_u32 s4, s4, s46                                       ; 80042e04
	s_xor_b64 s[6:7], s[12:13], s[6:7]                          ; 8886060c
	v_xor_b32_e32 v252, v252, v152                              ; 2bf931fc
	v_addc_co_u32_e32 v254, vcc, v254, v138, vcc                ; 39fd15fe
	v_xor_b32_e32 v253, v253, v153                              ; 2bfb33fd
	s_add_u32 s6, s6, s53                                       ; 80063506
	s_xor_b64 s[8:9], s[14:15], s[8:9]                          ; 8888080e
	v_xor_b32_e32 v254, v254, v154                              ; 2bfd35fe
	s_add_u32 s8, s8, s0                                        ; 80080008
	s_mov_b32 s0, 0x211b201                                     ; be8000ff 0211b201
	s_add_u32 s2, s2, s4                                        ; 80020402
	v_add_co_u32_e32 v131, vcc, s0, v131                        ; 33070600
	s_add_u32 s2, s2, s6                                        ; 80020602
	v_addc_co_u32_e32 v132, vcc, 0, v132, vcc                   ; 39090880
	v_add_co_u32_e32 v133, vcc, s0, v133                        ; 330b0a00
	s_add_u32 s2, s2, s8                                        ; 80020802
	v_addc_co_u32_e32 v134, vcc, 0, v134, vcc                   ; 390d0c80
	v_add_co_u32_e32 v251, vcc, s0, v251                        ; 33f7f600
	v_addc_co_u32_e32 v252, vcc, 0, v252, vcc                   ; 39f9f880
	v_add_co_u32_e32 v253, vcc, s0, v253                        ; 33fbfa00
	v_add3_u32 v252, v252, v132, v134                           ; d1ff00fc 061b09fc
	v_addc_co_u32_e32 v254, vcc, 0, v254, vcc                   ; 39fdfc80
	v_add3_u32 v252, s2, v252, v254                             ; d1ff00fc 07fbf802
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dword v252, v1, s[16:19], 0 offen              ; e0701000 8004fc01
	s_endpgm                                                    ; bf810000
