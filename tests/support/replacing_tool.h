// A translator with a planted fault.
#pragma once

// The value of --tool for a stage "faulty", which replaces some text of the assembly.
// It skips the test where SPIRV-Tools' programs are missing. The caller frees it.
char *replacing_tool(const char *from, const char *to);
