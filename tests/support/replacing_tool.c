#include "tests/support/replacing_tool.h"

#include "tests/support/support.h"

char *replacing_tool(const char *from, const char *to) {
    Ran found = RUN("sh", "-c", "command -v spirv-dis && command -v spirv-as");
    int status = found.status;
    ran_free(&found);
    if (status != 0) {
        SKIP("spirv-dis and spirv-as are not on the PATH");
    }
    char *script = text_format("version=$(spirv-dis \"$1\" | sed -n 's/^; Version: //p')\n"
                               "spirv-dis \"$1\" | sed 's/%s/%s/' |\n"
                               "    spirv-as --target-env \"spv$version\" - -o \"$2\"\n",
                               from, to);
    char *definition = text_format("faulty=sh %s {in} {out}", scratch_file("faulty.sh", script));
    free(script);
    return definition;
}
