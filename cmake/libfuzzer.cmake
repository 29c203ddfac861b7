# Coverage guidance: docs/guidance.md.

# Instrumented drivers and translators find backends/edges.c in the program that loads them.
target_link_options(libbackends INTERFACE
  LINKER:--export-dynamic-symbol=__sanitizer_cov_* LINKER:--export-dynamic-symbol=__sancov_*)

# libFuzzer is a static library in Clang's runtime, which any compiler can link.
file(GLOB runtimes /usr/lib/llvm-*/lib/clang/*/lib/* /usr/lib*/clang/*/lib/*)
list(SORT runtimes COMPARE NATURAL ORDER DESCENDING)
find_library(LIBFUZZER_LIBRARY
  NAMES clang_rt.fuzzer_no_main-${CMAKE_SYSTEM_PROCESSOR} clang_rt.fuzzer_no_main PATHS ${runtimes})
if(NOT LIBFUZZER_LIBRARY)
  message(STATUS "libFuzzer was not found (Debian: libclang-rt-dev), so --guided is left out")
  return()
endif()

# The program is its own worker too, where those functions must be ours and not libFuzzer's.
set(libfuzzer ${PROJECT_BINARY_DIR}/libfuzzer-without-hooks.a)
add_custom_command(OUTPUT ${libfuzzer}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --localize-symbol=__sanitizer_cov_*
    ${LIBFUZZER_LIBRARY} ${libfuzzer}
  DEPENDS ${LIBFUZZER_LIBRARY} VERBATIM)
file(GLOB sources CONFIGURE_DEPENDS campaign/commands/libfuzzer/*.c)
add_program(wavefuzz-libfuzzer bin ${sources} ${libfuzzer})
target_link_libraries(wavefuzz-libfuzzer PRIVATE ${libfuzzer})
add_dependencies(wavefuzz wavefuzz-libfuzzer)
