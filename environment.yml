# The current Khronos libraries and lavapipe. ./dev installs them in .env/.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - glslang >=16
  - libvulkan-headers >=1.4
  - libvulkan-loader >=1.4
  - mesa-lavapipe >=26
  - spirv-headers >=1.4
  - spirv-tools >=2026
  - vulkan-validation-layers >=1.4
