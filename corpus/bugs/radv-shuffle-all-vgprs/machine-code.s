BB0:
	v_mul_lo_u32 v1, 0x615c90d1, v0                             ; d5690001 000200ff 615c90d1
	v_mul_lo_u32 v2, 0x66eefbd9, v0                             ; d5690002 000200ff 66eefbd9
	s_mov_b32 s0, 0x7f4a7c15                                    ; be8003ff 7f4a7c15
	v_mul_lo_u32 v4, 0xa751c4cd, v0                             ; d5690004 000200ff a751c4cd
	v_mul_lo_u32 v5, 0x9dc3cf29, v0                             ; d5690005 000200ff 9dc3cf29
	v_mul_lo_u32 v6, 0xee17f8f1, v0                             ; d5690006 000200ff ee17f8f1
	v_mul_lo_u32 v8, 0xa93627c5, v0                             ; d5690008 000200ff a93627c5
	v_mul_lo_u32 v9, 0x6f2148e9, v0                             ; d5690009 000200ff 6f2148e9
	v_mul_lo_u32 v10, 0xc38720b1, v0                            ; d569000a 000200ff c38720b1
	v_mul_lo_u32 v12, 0xc0156a85, v0                            ; d569000c 000200ff c0156a85
	v_mul_lo_u32 v13, 0x4def3e17, v0                            ; d569000d 000200ff 4def3e17
	v_mul_lo_u32 v14, 0xa1751e4f, v0                            ; d569000e 000200ff a1751e4f
	v_mul_hi_u32 v3, v2, s0                                     ; d56a0003 00000102
	v_mul_lo_u32 v16, 0xed1fc07b, v0                            ; d5690010 000200ff ed1fc07b
	v_mul_lo_u32 v17, 0x9cc769a7, v0                            ; d5690011 000200ff 9cc769a7
	v_mul_hi_u32 v7, v6, s0                                     ; d56a0007 00000106
	v_xor_b32_e64 v19, 0, 0                                     ; d51d0013 00010080
	v_mul_lo_u32 v20, 0x21943125, v0                            ; d5690014 000200ff 21943125
	v_xor_b32_e64 v22, 0, 0                                     ; d51d0016 00010080
	v_mul_hi_u32 v11, v10, s0                                   ; d56a000b 0000010a
	v_mul_lo_u32 v23, 0x8af4c9cd, v0                            ; d5690017 000200ff 8af4c9cd
	v_mul_hi_u32 v15, v14, s0                                   ; d56a000f 0000010e
	v_xor_b32_e64 v25, 0, 0                                     ; d51d0019 00010080
	v_add_nc_u32_e32 v3, v3, v1                                 ; 4a060303
	v_mul_lo_u32 v26, 0x90a1b331, v0                            ; d569001a 000200ff 90a1b331
	v_xor_b32_e64 v28, 0, 0                                     ; d51d001c 00010080
	v_xor_b32_e32 v18, v2, v17                                  ; 3a242302
	v_add_nc_u32_e32 v7, v7, v5                                 ; 4a0e0b07
	v_xor_b32_e32 v21, v6, v20                                  ; 3a2a2906
	v_add_nc_u32_e32 v11, v11, v9                               ; 4a16130b
	v_xor_b32_e32 v24, v10, v23                                 ; 3a302f0a
	v_add_nc_u32_e32 v15, v15, v13                              ; 4a1e1b0f
	v_add_co_u32 v29, vcc, 1, v18                               ; d70f6a1d 00022481
	v_xor_b32_e32 v27, v14, v26                                 ; 3a36350e
	v_add_co_ci_u32_e32 v30, vcc, 0, v19, vcc                   ; 503c2680
	v_add_co_u32 v33, vcc, 1, v21                               ; d70f6a21 00022a81
	v_xor_b32_e32 v31, v29, v2                                  ; 3a3e051d
	v_xor_b32_e32 v32, 0, v30                                   ; 3a403c80
	v_xor_b32_e32 v35, v33, v6                                  ; 3a460d21
	v_add_co_ci_u32_e32 v34, vcc, 0, v22, vcc                   ; 50442c80
	v_add_co_u32 v37, vcc, 1, v24                               ; d70f6a25 00023081
	v_xor_b32_e32 v36, 0, v34                                   ; 3a484480
	v_xor_b32_e32 v39, v37, v10                                 ; 3a4e1525
	v_add_co_ci_u32_e32 v38, vcc, 0, v25, vcc                   ; 504c3280
	v_add_co_u32 v41, vcc, 1, v27                               ; d70f6a29 00023681
	v_xor_b32_e32 v40, 0, v38                                   ; 3a504c80
	v_add_co_ci_u32_e32 v42, vcc, 0, v28, vcc                   ; 50543880
	v_add_co_u32 v45, vcc, 1, v31                               ; d70f6a2d 00023e81
	v_xor_b32_e32 v43, v41, v14                                 ; 3a561d29
	v_xor_b32_e32 v44, 0, v42                                   ; 3a585480
	v_add_co_ci_u32_e32 v46, vcc, 0, v32, vcc                   ; 505c4080
	v_add_co_u32 v49, vcc, 1, v35                               ; d70f6a31 00024681
	v_xor_b32_e32 v47, v45, v29                                 ; 3a5e3b2d
	v_xor_b32_e32 v48, v46, v30                                 ; 3a603d2e
	v_add_co_ci_u32_e32 v50, vcc, 0, v36, vcc                   ; 50644880
	v_add_co_u32 v53, vcc, 1, v39                               ; d70f6a35 00024e81
	v_xor_b32_e32 v51, v49, v33                                 ; 3a664331
	v_xor_b32_e32 v52, v50, v34                                 ; 3a684532
	v_add_co_ci_u32_e32 v54, vcc, 0, v40, vcc                   ; 506c5080
	v_add_co_u32 v57, vcc, 1, v43                               ; d70f6a39 00025681
	v_xor_b32_e32 v55, v53, v37                                 ; 3a6e4b35
	v_xor_b32_e32 v56, v54, v38                                 ; 3a704d36
	v_add_co_ci_u32_e32 v58, vcc, 0, v44, vcc                   ; 50745880
	v_add_co_u32 v61, vcc, 1, v47                               ; d70f6a3d 00025e81
	v_xor_b32_e32 v59, v57, v41                                 ; 3a765339
	v_xor_b32_e32 v60, v58, v42                                 ; 3a78553a
	v_add_co_ci_u32_e32 v62, vcc, 0, v48, vcc                   ; 507c6080
	v_add_co_u32 v65, vcc, 1, v51                               ; d70f6a41 00026681
	v_xor_b32_e32 v63, v61, v45                                 ; 3a7e5b3d
	v_xor_b32_e32 v64, v62, v46                                 ; 3a805d3e
	v_add_co_ci_u32_e32 v66, vcc, 0, v52, vcc                   ; 50846880
	v_add_co_u32 v69, vcc, 1, v55                               ; d70f6a45 00026e81
	v_xor_b32_e32 v67, v65, v49                                 ; 3a866341
	v_xor_b32_e32 v68, v66, v50                                 ; 3a886542
	v_add_co_ci_u32_e32 v70, vcc, 0, v56, vcc                   ; 508c7080
	v_add_co_u32 v73, vcc, 1, v59                               ; d70f6a49 00027681
	v_xor_b32_e32 v71, v69, v53                                 ; 3a8e6b45
	v_xor_b32_e32 v72, v70, v54                                 ; 3a906d46
	v_add_co_ci_u32_e32 v74, vcc, 0, v60, vcc                   ; 50947880
	v_add_co_u32 v77, vcc, 1, v63                               ; d70f6a4d 00027e81
	v_xor_b32_e32 v75, v73, v57                                 ; 3a967349
	v_xor_b32_e32 v76, v74, v58                                 ; 3a98754a
	v_add_co_ci_u32_e32 v78, vcc, 0, v64, vcc                   ; 509c8080
	v_add_co_u32 v81, vcc, 1, v67                               ; d70f6a51 00028681
	v_xor_b32_e32 v79, v77, v61                                 ; 3a9e7b4d
	v_xor_b32_e32 v80, v78, v62                                 ; 3aa07d4e
	v_add_co_ci_u32_e32 v82, vcc, 0, v68, vcc                   ; 50a48880
	v_add_co_u32 v85, vcc, 1, v71                               ; d70f6a55 00028e81
	v_xor_b32_e32 v83, v81, v65                                 ; 3aa68351
	v_xor_b32_e32 v84, v82, v66                                 ; 3aa88552
	v_add_co_ci_u32_e32 v86, vcc, 0, v72, vcc                   ; 50ac9080
	v_add_co_u32 v89, vcc, 1, v75                               ; d70f6a59 00029681
	v_xor_b32_e32 v87, v85, v69                                 ; 3aae8b55
	v_xor_b32_e32 v88, v86, v70                                 ; 3ab08d56
	v_add_co_ci_u32_e32 v90, vcc, 0, v76, vcc                   ; 50b49880
	v_add_co_u32 v93, vcc, 1, v79                               ; d70f6a5d 00029e81
	v_xor_b32_e32 v91, v89, v73                                 ; 3ab69359
	v_xor_b32_e32 v92, v90, v74                                 ; 3ab8955a
	v_add_co_ci_u32_e32 v94, vcc, 0, v80, vcc                   ; 50bca080
	v_add_co_u32 v97, vcc, 1, v83                               ; d70f6a61 0002a681
	v_xor_b32_e32 v95, v93, v77                                 ; 3abe9b5d
	v_xor_b32_e32 v96, v94, v78                                 ; 3ac09d5e
	v_add_co_ci_u32_e32 v98, vcc, 0, v84, vcc                   ; 50c4a880
	v_add_co_u32 v101, vcc, 1, v87                              ; d70f6a65 0002ae81
	v_xor_b32_e32 v99, v97, v81                                 ; 3ac6a361
	v_xor_b32_e32 v100, v98, v82                                ; 3ac8a562
	v_add_co_ci_u32_e32 v102, vcc, 0, v88, vcc                  ; 50ccb080
	v_add_co_u32 v105, vcc, 1, v91                              ; d70f6a69 0002b681
	v_xor_b32_e32 v103, v101, v85                               ; 3aceab65
	v_xor_b32_e32 v104, v102, v86                               ; 3ad0ad66
	v_add_co_ci_u32_e32 v106, vcc, 0, v92, vcc                  ; 50d4b880
	v_add_co_u32 v109, vcc, 1, v95                              ; d70f6a6d 0002be81
	v_xor_b32_e32 v107, v105, v89                               ; 3ad6b369
	v_xor_b32_e32 v108, v106, v90                               ; 3ad8b56a
	v_add_co_ci_u32_e32 v110, vcc, 0, v96, vcc                  ; 50dcc080
	v_add_co_u32 v113, vcc, 1, v99                              ; d70f6a71 0002c681
	v_xor_b32_e32 v111, v109, v93                               ; 3adebb6d
	v_xor_b32_e32 v112, v110, v94                               ; 3ae0bd6e
	v_add_co_ci_u32_e32 v114, vcc, 0, v100, vcc                 ; 50e4c880
	v_add_co_u32 v117, vcc, 1, v103                             ; d70f6a75 0002ce81
	v_xor_b32_e32 v115, v113, v97                               ; 3ae6c371
	v_xor_b32_e32 v116, v114, v98                               ; 3ae8c572
	v_add_co_ci_u32_e32 v118, vcc, 0, v104, vcc                 ; 50ecd080
	v_add_co_u32 v121, vcc, 1, v107                             ; d70f6a79 0002d681
	v_xor_b32_e32 v119, v117, v101                              ; 3aeecb75
	v_xor_b32_e32 v120, v118, v102                              ; 3af0cd76
	v_add_co_ci_u32_e32 v122, vcc, 0, v108, vcc                 ; 50f4d880
	v_add_co_u32 v125, vcc, 1, v111                             ; d70f6a7d 0002de81
	v_xor_b32_e32 v123, v121, v105                              ; 3af6d379
	v_xor_b32_e32 v124, v122, v106                              ; 3af8d57a
	v_add_co_ci_u32_e32 v126, vcc, 0, v112, vcc                 ; 50fce080
	v_add_co_u32 v129, vcc, 1, v115                             ; d70f6a81 0002e681
	v_xor_b32_e32 v127, v125, v109                              ; 3afedb7d
	v_xor_b32_e32 v128, v126, v110                              ; 3b00dd7e
	v_add_co_ci_u32_e32 v130, vcc, 0, v116, vcc                 ; 5104e880
	v_add_co_u32 v133, vcc, 1, v119                             ; d70f6a85 0002ee81
	v_xor_b32_e32 v131, v129, v113                              ; 3b06e381
	v_xor_b32_e32 v132, v130, v114                              ; 3b08e582
	v_add_co_ci_u32_e32 v134, vcc, 0, v120, vcc                 ; 510cf080
	v_add_co_u32 v137, vcc, 1, v123                             ; d70f6a89 0002f681
	v_xor_b32_e32 v135, v133, v117                              ; 3b0eeb85
	v_xor_b32_e32 v136, v134, v118                              ; 3b10ed86
	v_add_co_ci_u32_e32 v138, vcc, 0, v124, vcc                 ; 5114f880
	v_add_co_u32 v141, vcc, 1, v127                             ; d70f6a8d 0002fe81
	v_xor_b32_e32 v139, v137, v121                              ; 3b16f389
	v_xor_b32_e32 v140, v138, v122                              ; 3b18f58a
	v_add_co_ci_u32_e32 v142, vcc, 0, v128, vcc                 ; 511d0080
	v_add_co_u32 v145, vcc, 1, v131                             ; d70f6a91 00030681
	v_xor_b32_e32 v143, v141, v125                              ; 3b1efb8d
	v_xor_b32_e32 v144, v142, v126                              ; 3b20fd8e
	v_add_co_ci_u32_e32 v146, vcc, 0, v132, vcc                 ; 51250880
	v_add_co_u32 v149, vcc, 1, v135                             ; d70f6a95 00030e81
	v_xor_b32_e32 v147, v145, v129                              ; 3b270391
	v_xor_b32_e32 v148, v146, v130                              ; 3b290592
	v_add_co_ci_u32_e32 v150, vcc, 0, v136, vcc                 ; 512d1080
	v_add_co_u32 v153, vcc, 1, v139                             ; d70f6a99 00031681
	v_xor_b32_e32 v151, v149, v133                              ; 3b2f0b95
	v_xor_b32_e32 v152, v150, v134                              ; 3b310d96
	v_add_co_ci_u32_e32 v154, vcc, 0, v140, vcc                 ; 51351880
	v_add_co_u32 v157, vcc, 1, v143                             ; d70f6a9d 00031e81
	v_xor_b32_e32 v155, v153, v137                              ; 3b371399
	v_xor_b32_e32 v156, v154, v138                              ; 3b39159a
	v_add_co_ci_u32_e32 v158, vcc, 0, v144, vcc                 ; 513d2080
	v_add_co_u32 v161, vcc, 1, v147                             ; d70f6aa1 00032681
	v_xor_b32_e32 v159, v157, v141                              ; 3b3f1b9d
	v_xor_b32_e32 v160, v158, v142                              ; 3b411d9e
	v_add_co_ci_u32_e32 v162, vcc, 0, v148, vcc                 ; 51452880
	v_add_co_u32 v165, vcc, 1, v151                             ; d70f6aa5 00032e81
	v_xor_b32_e32 v163, v161, v145                              ; 3b4723a1
	v_xor_b32_e32 v164, v162, v146                              ; 3b4925a2
	v_add_co_ci_u32_e32 v166, vcc, 0, v152, vcc                 ; 514d3080
	v_add_co_u32 v169, vcc, 1, v155                             ; d70f6aa9 00033681
	v_xor_b32_e32 v167, v165, v149                              ; 3b4f2ba5
	v_xor_b32_e32 v168, v166, v150                              ; 3b512da6
	v_add_co_ci_u32_e32 v170, vcc, 0, v156, vcc                 ; 51553880
	v_add_co_u32 v173, vcc, 1, v159                             ; d70f6aad 00033e81
	v_xor_b32_e32 v171, v169, v153                              ; 3b5733a9
	v_xor_b32_e32 v172, v170, v154                              ; 3b5935aa
	v_add_co_ci_u32_e32 v174, vcc, 0, v160, vcc                 ; 515d4080
	v_add_co_u32 v177, vcc, 1, v163                             ; d70f6ab1 00034681
	v_xor_b32_e32 v175, v173, v157                              ; 3b5f3bad
	v_xor_b32_e32 v176, v174, v158                              ; 3b613dae
	v_add_co_ci_u32_e32 v178, vcc, 0, v164, vcc                 ; 51654880
	v_add_co_u32 v181, vcc, 1, v167                             ; d70f6ab5 00034e81
	v_xor_b32_e32 v179, v177, v161                              ; 3b6743b1
	v_xor_b32_e32 v180, v178, v162                              ; 3b6945b2
	v_add_co_ci_u32_e32 v182, vcc, 0, v168, vcc                 ; 516d5080
	v_add_co_u32 v185, vcc, 1, v171                             ; d70f6ab9 00035681
	v_xor_b32_e32 v183, v181, v165                              ; 3b6f4bb5
	v_xor_b32_e32 v184, v182, v166                              ; 3b714db6
	v_add_co_ci_u32_e32 v186, vcc, 0, v172, vcc                 ; 51755880
	v_add_co_u32 v189, vcc, 1, v175                             ; d70f6abd 00035e81
	v_xor_b32_e32 v187, v185, v169                              ; 3b7753b9
	v_xor_b32_e32 v188, v186, v170                              ; 3b7955ba
	v_add_co_ci_u32_e32 v190, vcc, 0, v176, vcc                 ; 517d6080
	v_add_co_u32 v193, vcc, 1, v179                             ; d70f6ac1 00036681
	v_xor_b32_e32 v191, v189, v173                              ; 3b7f5bbd
	v_xor_b32_e32 v192, v190, v174                              ; 3b815dbe
	v_add_co_ci_u32_e32 v194, vcc, 0, v180, vcc                 ; 51856880
	v_add_co_u32 v197, vcc, 1, v183                             ; d70f6ac5 00036e81
	v_xor_b32_e32 v195, v193, v177                              ; 3b8763c1
	v_xor_b32_e32 v196, v194, v178                              ; 3b8965c2
	v_add_co_ci_u32_e32 v198, vcc, 0, v184, vcc                 ; 518d7080
	v_add_co_u32 v201, vcc, 1, v187                             ; d70f6ac9 00037681
	v_xor_b32_e32 v199, v197, v181                              ; 3b8f6bc5
	v_xor_b32_e32 v200, v198, v182                              ; 3b916dc6
	v_add_co_ci_u32_e32 v202, vcc, 0, v188, vcc                 ; 51957880
	v_add_co_u32 v205, vcc, 1, v191                             ; d70f6acd 00037e81
	v_xor_b32_e32 v203, v201, v185                              ; 3b9773c9
	v_xor_b32_e32 v204, v202, v186                              ; 3b9975ca
	v_add_co_ci_u32_e32 v206, vcc, 0, v192, vcc                 ; 519d8080
	v_add_co_u32 v209, vcc, 1, v195                             ; d70f6ad1 00038681
	v_xor_b32_e32 v207, v205, v189                              ; 3b9f7bcd
	v_xor_b32_e32 v208, v206, v190                              ; 3ba17dce
	v_add_co_ci_u32_e32 v210, vcc, 0, v196, vcc                 ; 51a58880
	v_add_co_u32 v213, vcc, 1, v199                             ; d70f6ad5 00038e81
	v_xor_b32_e32 v211, v209, v193                              ; 3ba783d1
	v_xor_b32_e32 v212, v210, v194                              ; 3ba985d2
	v_add_co_ci_u32_e32 v214, vcc, 0, v200, vcc                 ; 51ad9080
	v_add_co_u32 v217, vcc, 1, v203                             ; d70f6ad9 00039681
	v_xor_b32_e32 v215, v213, v197                              ; 3baf8bd5
	v_xor_b32_e32 v216, v214, v198                              ; 3bb18dd6
	v_add_co_ci_u32_e32 v218, vcc, 0, v204, vcc                 ; 51b59880
	v_add_co_u32 v221, vcc, 1, v207                             ; d70f6add 00039e81
	v_xor_b32_e32 v219, v217, v201                              ; 3bb793d9
	v_xor_b32_e32 v220, v218, v202                              ; 3bb995da
	v_add_co_ci_u32_e32 v222, vcc, 0, v208, vcc                 ; 51bda080
	v_add_co_u32 v225, vcc, 1, v211                             ; d70f6ae1 0003a681
	v_xor_b32_e32 v223, v221, v205                              ; 3bbf9bdd
	v_xor_b32_e32 v224, v222, v206                              ; 3bc19dde
	v_add_co_ci_u32_e32 v226, vcc, 0, v212, vcc                 ; 51c5a880
	v_add_co_u32 v229, vcc, 1, v215                             ; d70f6ae5 0003ae81
	v_xor_b32_e32 v227, v225, v209                              ; 3bc7a3e1
	v_xor_b32_e32 v228, v226, v210                              ; 3bc9a5e2
	v_add_co_ci_u32_e32 v230, vcc, 0, v216, vcc                 ; 51cdb080
	v_add_co_u32 v233, vcc, 1, v219                             ; d70f6ae9 0003b681
	v_xor_b32_e32 v231, v229, v213                              ; 3bcfabe5
	v_xor_b32_e32 v232, v230, v214                              ; 3bd1ade6
	v_add_co_ci_u32_e32 v234, vcc, 0, v220, vcc                 ; 51d5b880
	v_add_co_u32 v237, vcc, 1, v223                             ; d70f6aed 0003be81
	v_xor_b32_e32 v235, v233, v217                              ; 3bd7b3e9
	v_xor_b32_e32 v236, v234, v218                              ; 3bd9b5ea
	v_add_co_ci_u32_e32 v238, vcc, 0, v224, vcc                 ; 51ddc080
	v_add_co_u32 v241, vcc, 1, v227                             ; d70f6af1 0003c681
	v_xor_b32_e32 v239, v237, v221                              ; 3bdfbbed
	v_mbcnt_lo_u32_b32 v253, -1, 0                              ; d76500fd 000100c1
	v_xor_b32_e32 v240, v238, v222                              ; 3be1bdee
	v_add_co_ci_u32_e32 v242, vcc, 0, v228, vcc                 ; 51e5c880
	v_add_co_u32 v245, vcc, 1, v231                             ; d70f6af5 0003ce81
	v_xor_b32_e32 v243, v241, v225                              ; 3be7c3f1
	v_mbcnt_hi_u32_b32 v253, -1, v253                           ; d76600fd 0003fac1
	v_add_co_ci_u32_e32 v246, vcc, 0, v232, vcc                 ; 51edd080
	v_add_co_u32 v249, vcc, 1, v235                             ; d70f6af9 0003d681
	v_add_nc_u32_e32 v254, 1, v253                              ; 4bfdfa81
	v_add_co_ci_u32_e32 v250, vcc, 0, v236, vcc                 ; 51f5d880
	v_bfi_b32 v254, 63, v254, v253                              ; d54a00fe 07f7fcbf
	v_cmp_ge_u32_e32 vcc, 31, v254                              ; 7d8dfc9f
	v_lshlrev_b32_e32 v254, 2, v254                             ; 35fdfc82
	ds_bpermute_b32 v255, v254, v0                              ; dacc0000 ff0000fe
	v_mov_b32_dpp v1, v0 quad_perm:[0,1,2,3] row_mask:0xc bank_mask:0xf fi:1 ; 7e0202fa cf04e400
	s_mov_b64 s[0:1], exec                                      ; be80047e
	v_xor_b32_e32 v244, v242, v226                              ; 3be9c5f2
	v_xor_b32_e32 v247, v245, v229                              ; 3befcbf5
	v_xor_b32_e32 v248, v246, v230                              ; 3bf1cdf6
	v_xor_b32_e32 v251, v249, v233                              ; 3bf7d3f9
	v_xor_b32_e32 v252, v250, v234                              ; 3bf9d5fa
	s_bfm_b64 exec, 32, 0                                       ; 92fe80a0
	ds_bpermute_b32 v1, v254, v1                                ; dacc0000 010001fe
	v_mov_b32_e32 v0, v0                                        ; 7e000300
	s_bfm_b64 exec, 32, 32                                      ; 92fea0a0
	ds_bpermute_b32 v0, v254, v0                                ; dacc0000 000000fe
	s_not_b32 vcc_hi, vcc_hi                                    ; beeb076b
	s_andn2_b64 exec, s[0:1], vcc                               ; 8afe6a00
	s_waitcnt lgkmcnt(1)                                        ; bf8cc17f
	v_mov_b32_dpp v255, v1 quad_perm:[0,1,2,3] row_mask:0x3 bank_mask:0xf fi:1 ; 7ffe02fa 3f04e401
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	v_mov_b32_dpp v255, v0 quad_perm:[0,1,2,3] row_mask:0xc bank_mask:0xf fi:1 ; 7ffe02fa cf04e400
	s_mov_b64 exec, s[0:1]                                      ; befe0400
	v_add_co_u32 v239, vcc, v239, v237                          ; d70f6aef 0003dbef
	v_add_co_ci_u32_e32 v240, vcc, v240, v238, vcc              ; 51e1ddf0
	v_add_co_u32 v243, vcc, v243, v241                          ; d70f6af3 0003e3f3
	v_xor_b32_e32 v239, v239, v223                              ; 3bdfbfef
	v_xor_b32_e32 v240, v240, v224                              ; 3be1c1f0
	v_xor_b32_e32 v243, v243, v227                              ; 3be7c7f3
	v_add_co_ci_u32_e32 v244, vcc, v244, v242, vcc              ; 51e9e5f4
	v_add_co_u32 v247, vcc, v247, v245                          ; d70f6af7 0003ebf7
	v_xor_b32_e32 v244, v244, v228                              ; 3be9c9f4
	v_add_co_ci_u32_e32 v248, vcc, v248, v246, vcc              ; 51f1edf8
	v_add_co_u32 v251, vcc, v251, v249                          ; d70f6afb 0003f3fb
	v_xor_b32_e32 v247, v247, v231                              ; 3befcff7
	v_xor_b32_e32 v248, v248, v232                              ; 3bf1d1f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v250, vcc              ; 51f9f5fc
	v_add_co_u32 v239, vcc, v239, v221                          ; d70f6aef 0003bbef
	v_xor_b32_e32 v251, v251, v235                              ; 3bf7d7fb
	v_xor_b32_e32 v252, v252, v236                              ; 3bf9d9fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v222, vcc              ; 51e1bdf0
	v_add_co_u32 v243, vcc, v243, v225                          ; d70f6af3 0003c3f3
	v_xor_b32_e32 v239, v239, v207                              ; 3bdf9fef
	v_xor_b32_e32 v240, v240, v208                              ; 3be1a1f0
	v_xor_b32_e32 v243, v243, v211                              ; 3be7a7f3
	v_add_co_ci_u32_e32 v244, vcc, v244, v226, vcc              ; 51e9c5f4
	v_add_co_u32 v247, vcc, v247, v229                          ; d70f6af7 0003cbf7
	v_xor_b32_e32 v244, v244, v212                              ; 3be9a9f4
	v_add_co_ci_u32_e32 v248, vcc, v248, v230, vcc              ; 51f1cdf8
	v_add_co_u32 v251, vcc, v251, v233                          ; d70f6afb 0003d3fb
	v_xor_b32_e32 v247, v247, v215                              ; 3befaff7
	v_xor_b32_e32 v248, v248, v216                              ; 3bf1b1f8
	v_xor_b32_e32 v251, v251, v219                              ; 3bf7b7fb
	v_add_co_ci_u32_e32 v252, vcc, v252, v234, vcc              ; 51f9d5fc
	v_add_co_u32 v239, vcc, v239, v205                          ; d70f6aef 00039bef
	v_xor_b32_e32 v252, v252, v220                              ; 3bf9b9fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v206, vcc              ; 51e19df0
	v_add_co_u32 v243, vcc, v243, v209                          ; d70f6af3 0003a3f3
	v_xor_b32_e32 v239, v239, v191                              ; 3bdf7fef
	v_xor_b32_e32 v240, v240, v192                              ; 3be181f0
	v_add_co_ci_u32_e32 v244, vcc, v244, v210, vcc              ; 51e9a5f4
	v_add_co_u32 v247, vcc, v247, v213                          ; d70f6af7 0003abf7
	v_xor_b32_e32 v243, v243, v195                              ; 3be787f3
	v_xor_b32_e32 v244, v244, v196                              ; 3be989f4
	v_xor_b32_e32 v247, v247, v199                              ; 3bef8ff7
	v_add_co_ci_u32_e32 v248, vcc, v248, v214, vcc              ; 51f1adf8
	v_add_co_u32 v251, vcc, v251, v217                          ; d70f6afb 0003b3fb
	v_xor_b32_e32 v248, v248, v200                              ; 3bf191f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v218, vcc              ; 51f9b5fc
	v_add_co_u32 v239, vcc, v239, v189                          ; d70f6aef 00037bef
	v_xor_b32_e32 v251, v251, v203                              ; 3bf797fb
	v_xor_b32_e32 v252, v252, v204                              ; 3bf999fc
	v_xor_b32_e32 v239, v239, v175                              ; 3bdf5fef
	v_add_co_ci_u32_e32 v240, vcc, v240, v190, vcc              ; 51e17df0
	v_add_co_u32 v243, vcc, v243, v193                          ; d70f6af3 000383f3
	v_xor_b32_e32 v240, v240, v176                              ; 3be161f0
	v_xor_b32_e32 v243, v243, v179                              ; 3be767f3
	v_add_co_ci_u32_e32 v244, vcc, v244, v194, vcc              ; 51e985f4
	v_add_co_u32 v247, vcc, v247, v197                          ; d70f6af7 00038bf7
	v_xor_b32_e32 v244, v244, v180                              ; 3be969f4
	v_xor_b32_e32 v247, v247, v183                              ; 3bef6ff7
	v_add_co_ci_u32_e32 v248, vcc, v248, v198, vcc              ; 51f18df8
	v_add_co_u32 v251, vcc, v251, v201                          ; d70f6afb 000393fb
	v_xor_b32_e32 v248, v248, v184                              ; 3bf171f8
	v_xor_b32_e32 v251, v251, v187                              ; 3bf777fb
	v_add_co_ci_u32_e32 v252, vcc, v252, v202, vcc              ; 51f995fc
	v_add_co_u32 v239, vcc, v239, v173                          ; d70f6aef 00035bef
	v_xor_b32_e32 v252, v252, v188                              ; 3bf979fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v174, vcc              ; 51e15df0
	v_add_co_u32 v243, vcc, v243, v177                          ; d70f6af3 000363f3
	v_xor_b32_e32 v239, v239, v159                              ; 3bdf3fef
	v_xor_b32_e32 v240, v240, v160                              ; 3be141f0
	v_add_co_ci_u32_e32 v244, vcc, v244, v178, vcc              ; 51e965f4
	v_add_co_u32 v247, vcc, v247, v181                          ; d70f6af7 00036bf7
	v_xor_b32_e32 v243, v243, v163                              ; 3be747f3
	v_xor_b32_e32 v244, v244, v164                              ; 3be949f4
	v_xor_b32_e32 v247, v247, v167                              ; 3bef4ff7
	v_add_co_ci_u32_e32 v248, vcc, v248, v182, vcc              ; 51f16df8
	v_add_co_u32 v251, vcc, v251, v185                          ; d70f6afb 000373fb
	v_xor_b32_e32 v248, v248, v168                              ; 3bf151f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v186, vcc              ; 51f975fc
	v_add_co_u32 v239, vcc, v239, v157                          ; d70f6aef 00033bef
	v_xor_b32_e32 v251, v251, v171                              ; 3bf757fb
	v_xor_b32_e32 v252, v252, v172                              ; 3bf959fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v158, vcc              ; 51e13df0
	v_add_co_u32 v243, vcc, v243, v161                          ; d70f6af3 000343f3
	v_xor_b32_e32 v239, v239, v143                              ; 3bdf1fef
	v_xor_b32_e32 v240, v240, v144                              ; 3be121f0
	v_xor_b32_e32 v243, v243, v147                              ; 3be727f3
	v_add_co_ci_u32_e32 v244, vcc, v244, v162, vcc              ; 51e945f4
	v_add_co_u32 v247, vcc, v247, v165                          ; d70f6af7 00034bf7
	v_xor_b32_e32 v244, v244, v148                              ; 3be929f4
	v_xor_b32_e32 v247, v247, v151                              ; 3bef2ff7
	v_add_co_ci_u32_e32 v248, vcc, v248, v166, vcc              ; 51f14df8
	v_add_co_u32 v251, vcc, v251, v169                          ; d70f6afb 000353fb
	v_xor_b32_e32 v248, v248, v152                              ; 3bf131f8
	v_xor_b32_e32 v251, v251, v155                              ; 3bf737fb
	v_add_co_ci_u32_e32 v252, vcc, v252, v170, vcc              ; 51f955fc
	v_add_co_u32 v239, vcc, v239, v141                          ; d70f6aef 00031bef
	v_xor_b32_e32 v252, v252, v156                              ; 3bf939fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v142, vcc              ; 51e11df0
	v_add_co_u32 v243, vcc, v243, v145                          ; d70f6af3 000323f3
	v_xor_b32_e32 v239, v239, v127                              ; 3bdeffef
	v_xor_b32_e32 v240, v240, v128                              ; 3be101f0
	v_add_co_ci_u32_e32 v244, vcc, v244, v146, vcc              ; 51e925f4
	v_add_co_u32 v247, vcc, v247, v149                          ; d70f6af7 00032bf7
	v_xor_b32_e32 v243, v243, v131                              ; 3be707f3
	v_xor_b32_e32 v244, v244, v132                              ; 3be909f4
	v_xor_b32_e32 v247, v247, v135                              ; 3bef0ff7
	v_add_co_ci_u32_e32 v248, vcc, v248, v150, vcc              ; 51f12df8
	v_add_co_u32 v251, vcc, v251, v153                          ; d70f6afb 000333fb
	v_xor_b32_e32 v248, v248, v136                              ; 3bf111f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v154, vcc              ; 51f935fc
	v_add_co_u32 v239, vcc, v239, v125                          ; d70f6aef 0002fbef
	v_xor_b32_e32 v251, v251, v139                              ; 3bf717fb
	v_xor_b32_e32 v252, v252, v140                              ; 3bf919fc
	v_xor_b32_e32 v239, v239, v111                              ; 3bdedfef
	v_add_co_ci_u32_e32 v240, vcc, v240, v126, vcc              ; 51e0fdf0
	v_add_co_u32 v243, vcc, v243, v129                          ; d70f6af3 000303f3
	v_xor_b32_e32 v240, v240, v112                              ; 3be0e1f0
	v_xor_b32_e32 v243, v243, v115                              ; 3be6e7f3
	v_add_co_ci_u32_e32 v244, vcc, v244, v130, vcc              ; 51e905f4
	v_add_co_u32 v247, vcc, v247, v133                          ; d70f6af7 00030bf7
	v_xor_b32_e32 v244, v244, v116                              ; 3be8e9f4
	v_add_co_ci_u32_e32 v248, vcc, v248, v134, vcc              ; 51f10df8
	v_add_co_u32 v251, vcc, v251, v137                          ; d70f6afb 000313fb
	v_xor_b32_e32 v247, v247, v119                              ; 3beeeff7
	v_xor_b32_e32 v248, v248, v120                              ; 3bf0f1f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v138, vcc              ; 51f915fc
	v_add_co_u32 v239, vcc, v239, v109                          ; d70f6aef 0002dbef
	v_xor_b32_e32 v251, v251, v123                              ; 3bf6f7fb
	v_xor_b32_e32 v252, v252, v124                              ; 3bf8f9fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v110, vcc              ; 51e0ddf0
	v_add_co_u32 v243, vcc, v243, v113                          ; d70f6af3 0002e3f3
	v_xor_b32_e32 v239, v239, v95                               ; 3bdebfef
	v_xor_b32_e32 v240, v240, v96                               ; 3be0c1f0
	v_xor_b32_e32 v243, v243, v99                               ; 3be6c7f3
	v_add_co_ci_u32_e32 v244, vcc, v244, v114, vcc              ; 51e8e5f4
	v_add_co_u32 v247, vcc, v247, v117                          ; d70f6af7 0002ebf7
	v_xor_b32_e32 v244, v244, v100                              ; 3be8c9f4
	v_xor_b32_e32 v247, v247, v103                              ; 3beecff7
	v_add_co_ci_u32_e32 v248, vcc, v248, v118, vcc              ; 51f0edf8
	v_add_co_u32 v251, vcc, v251, v121                          ; d70f6afb 0002f3fb
	v_xor_b32_e32 v248, v248, v104                              ; 3bf0d1f8
	v_xor_b32_e32 v251, v251, v107                              ; 3bf6d7fb
	v_add_co_ci_u32_e32 v252, vcc, v252, v122, vcc              ; 51f8f5fc
	v_add_co_u32 v239, vcc, v239, v93                           ; d70f6aef 0002bbef
	v_xor_b32_e32 v252, v252, v108                              ; 3bf8d9fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v94, vcc               ; 51e0bdf0
	v_add_co_u32 v243, vcc, v243, v97                           ; d70f6af3 0002c3f3
	v_xor_b32_e32 v239, v239, v79                               ; 3bde9fef
	v_xor_b32_e32 v240, v240, v80                               ; 3be0a1f0
	v_xor_b32_e32 v243, v243, v83                               ; 3be6a7f3
	v_add_co_ci_u32_e32 v244, vcc, v244, v98, vcc               ; 51e8c5f4
	v_add_co_u32 v247, vcc, v247, v101                          ; d70f6af7 0002cbf7
	v_xor_b32_e32 v244, v244, v84                               ; 3be8a9f4
	v_add_co_ci_u32_e32 v248, vcc, v248, v102, vcc              ; 51f0cdf8
	v_add_co_u32 v251, vcc, v251, v105                          ; d70f6afb 0002d3fb
	v_xor_b32_e32 v247, v247, v87                               ; 3beeaff7
	v_xor_b32_e32 v248, v248, v88                               ; 3bf0b1f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v106, vcc              ; 51f8d5fc
	v_add_co_u32 v239, vcc, v239, v77                           ; d70f6aef 00029bef
	v_xor_b32_e32 v251, v251, v91                               ; 3bf6b7fb
	v_xor_b32_e32 v252, v252, v92                               ; 3bf8b9fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v78, vcc               ; 51e09df0
	v_add_co_u32 v243, vcc, v243, v81                           ; d70f6af3 0002a3f3
	v_xor_b32_e32 v239, v239, v63                               ; 3bde7fef
	v_xor_b32_e32 v240, v240, v64                               ; 3be081f0
	v_add_co_ci_u32_e32 v244, vcc, v244, v82, vcc               ; 51e8a5f4
	v_add_co_u32 v247, vcc, v247, v85                           ; d70f6af7 0002abf7
	v_xor_b32_e32 v243, v243, v67                               ; 3be687f3
	v_xor_b32_e32 v244, v244, v68                               ; 3be889f4
	v_xor_b32_e32 v247, v247, v71                               ; 3bee8ff7
	v_add_co_ci_u32_e32 v248, vcc, v248, v86, vcc               ; 51f0adf8
	v_add_co_u32 v251, vcc, v251, v89                           ; d70f6afb 0002b3fb
	v_xor_b32_e32 v248, v248, v72                               ; 3bf091f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v90, vcc               ; 51f8b5fc
	v_add_co_u32 v239, vcc, v239, v61                           ; d70f6aef 00027bef
	v_xor_b32_e32 v251, v251, v75                               ; 3bf697fb
	s_movk_i32 s3, 0x8000                                       ; b0038000
	s_load_dwordx4 s[0:3], s[2:3], null                         ; f4080001 fa000000
	v_xor_b32_e32 v252, v252, v76                               ; 3bf899fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v62, vcc               ; 51e07df0
	v_add_co_u32 v243, vcc, v243, v65                           ; d70f6af3 000283f3
	v_xor_b32_e32 v239, v239, v47                               ; 3bde5fef
	v_xor_b32_e32 v240, v240, v48                               ; 3be061f0
	v_xor_b32_e32 v243, v243, v51                               ; 3be667f3
	v_add_co_ci_u32_e32 v244, vcc, v244, v66, vcc               ; 51e885f4
	v_add_co_u32 v247, vcc, v247, v69                           ; d70f6af7 00028bf7
	v_xor_b32_e32 v244, v244, v52                               ; 3be869f4
	v_xor_b32_e32 v247, v247, v55                               ; 3bee6ff7
	v_add_co_ci_u32_e32 v248, vcc, v248, v70, vcc               ; 51f08df8
	v_add_co_u32 v251, vcc, v251, v73                           ; d70f6afb 000293fb
	v_xor_b32_e32 v248, v248, v56                               ; 3bf071f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v74, vcc               ; 51f895fc
	v_add_co_u32 v239, vcc, v239, v45                           ; d70f6aef 00025bef
	v_xor_b32_e32 v251, v251, v59                               ; 3bf677fb
	v_xor_b32_e32 v252, v252, v60                               ; 3bf879fc
	v_add_co_ci_u32_e32 v240, vcc, v240, v46, vcc               ; 51e05df0
	v_add_co_u32 v243, vcc, v243, v49                           ; d70f6af3 000263f3
	v_xor_b32_e32 v239, v239, v31                               ; 3bde3fef
	v_xor_b32_e32 v240, v240, v32                               ; 3be041f0
	v_xor_b32_e32 v243, v243, v35                               ; 3be647f3
	v_add_co_ci_u32_e32 v244, vcc, v244, v50, vcc               ; 51e865f4
	v_add_co_u32 v247, vcc, v247, v53                           ; d70f6af7 00026bf7
	v_xor_b32_e32 v244, v244, v36                               ; 3be849f4
	v_xor_b32_e32 v247, v247, v39                               ; 3bee4ff7
	v_add_co_ci_u32_e32 v248, vcc, v248, v54, vcc               ; 51f06df8
	v_add_co_u32 v251, vcc, v251, v57                           ; d70f6afb 000273fb
	v_xor_b32_e32 v248, v248, v40                               ; 3bf051f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v58, vcc               ; 51f875fc
	v_add_co_u32 v239, vcc, v239, v29                           ; d70f6aef 00023bef
	v_xor_b32_e32 v251, v251, v43                               ; 3bf657fb
	v_xor_b32_e32 v252, v252, v44                               ; 3bf859fc
	v_xor_b32_e32 v239, v239, v18                               ; 3bde25ef
	v_add_co_ci_u32_e32 v240, vcc, v240, v30, vcc               ; 51e03df0
	v_add_co_u32 v243, vcc, v243, v33                           ; d70f6af3 000243f3
	v_xor_b32_e32 v240, v240, v19                               ; 3be027f0
	v_xor_b32_e32 v243, v243, v21                               ; 3be62bf3
	v_add_co_ci_u32_e32 v244, vcc, v244, v34, vcc               ; 51e845f4
	v_add_co_u32 v247, vcc, v247, v37                           ; d70f6af7 00024bf7
	v_xor_b32_e32 v244, v244, v22                               ; 3be82df4
	v_add_co_ci_u32_e32 v248, vcc, v248, v38, vcc               ; 51f04df8
	v_add_co_u32 v251, vcc, v251, v41                           ; d70f6afb 000253fb
	v_xor_b32_e32 v247, v247, v24                               ; 3bee31f7
	v_xor_b32_e32 v248, v248, v25                               ; 3bf033f8
	v_add_co_ci_u32_e32 v252, vcc, v252, v42, vcc               ; 51f855fc
	v_add_co_u32 v239, vcc, v239, v2                            ; d70f6aef 000205ef
	v_xor_b32_e32 v251, v251, v27                               ; 3bf637fb
	v_xor_b32_e32 v252, v252, v28                               ; 3bf839fc
	v_add_co_ci_u32_e32 v240, vcc, 0, v240, vcc                 ; 51e1e080
	v_add_co_u32 v243, vcc, v243, v6                            ; d70f6af3 00020df3
	v_xor_b32_e32 v239, v239, v4                                ; 3bde09ef
	v_xor_b32_e32 v240, v240, v3                                ; 3be007f0
	v_add_co_ci_u32_e32 v244, vcc, 0, v244, vcc                 ; 51e9e880
	v_add_co_u32 v247, vcc, v247, v10                           ; d70f6af7 000215f7
	v_xor_b32_e32 v243, v243, v8                                ; 3be611f3
	v_xor_b32_e32 v244, v244, v7                                ; 3be80ff4
	v_xor_b32_e32 v247, v247, v12                               ; 3bee19f7
	v_add_co_ci_u32_e32 v248, vcc, 0, v248, vcc                 ; 51f1f080
	v_add_co_u32 v251, vcc, v251, v14                           ; d70f6afb 00021dfb
	v_lshlrev_b32_e32 v0, 2, v0                                 ; 34000082
	v_xor_b32_e32 v248, v248, v11                               ; 3bf017f8
	v_add_co_ci_u32_e32 v252, vcc, 0, v252, vcc                 ; 51f9f880
	v_add_co_u32 v239, vcc, v239, v17                           ; d70f6aef 000223ef
	v_xor_b32_e32 v251, v251, v16                               ; 3bf621fb
	v_xor_b32_e32 v252, v252, v15                               ; 3bf81ffc
	v_add_co_ci_u32_e32 v240, vcc, 0, v240, vcc                 ; 51e1e080
	v_add_co_u32 v243, vcc, v243, v20                           ; d70f6af3 000229f3
	v_add_co_ci_u32_e32 v244, vcc, 0, v244, vcc                 ; 51e9e880
	v_add_co_u32 v247, vcc, v247, v23                           ; d70f6af7 00022ff7
	v_add_co_ci_u32_e32 v248, vcc, 0, v248, vcc                 ; 51f1f080
	v_add_co_u32 v251, vcc, v251, v26                           ; d70f6afb 000235fb
	v_add3_u32 v248, v248, v240, v244                           ; d76d00f8 07d3e1f8
	v_add_co_ci_u32_e32 v252, vcc, 0, v252, vcc                 ; 51f9f880
	v_add3_u32 v255, v255, v248, v252                           ; d76d00ff 07f3f1ff
	s_waitcnt lgkmcnt(0)                                        ; bf8cc07f
	buffer_store_dword v255, v0, s[0:3], 0 offen                ; e0701000 8000ff00
	s_endpgm                                                    ; bf810000
