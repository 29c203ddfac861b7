// In the tarball, the programs need this library in place of the Vulkan loader, and once more in
// place of EGL's, so that they start on a machine that has only one of the two. It is linked as an
// auxiliary filter on the loader (see --auxiliary in ld(1)): where that exists, its functions win.
// Where it does not, each of them is this one.
#include <stdio.h>
#include <unistd.h>

void missing_loader(void) {
    fputs("this machine lacks the loader for this driver: install libvulkan1 for Vulkan, or "
          "libegl1 for OpenGL\n",
          stderr);
    _exit(3);
}
