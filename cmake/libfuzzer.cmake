# Coverage guidance: docs/guidance.md.

# Instrumented drivers and translators find backends/edges.c in the program that loads them.
target_link_options(libbackends INTERFACE
  LINKER:--export-dynamic-symbol=__sanitizer_cov_* LINKER:--export-dynamic-symbol=__sancov_*)
