// Where the specifications are, for the links of a report.
#pragma once

#define SPEC_SPIRV "https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html"
#define SPEC_GLSL_STD "https://registry.khronos.org/SPIR-V/specs/unified1/GLSL.std.450.html"
#define SPEC_SPIRV_KHR "https://github.khronos.org/SPIRV-Registry/extensions/KHR/"
#define SPEC_SPIRV_AMD "https://github.khronos.org/SPIRV-Registry/extensions/AMD/"
#define SPEC_VULKAN "https://registry.khronos.org/vulkan/specs/latest/html/vkspec.html"
#define SPEC_GLSL "https://registry.khronos.org/OpenGL/specs/gl/GLSLangSpec.4.60.html"
#define SPEC_GLSL_EXTENSIONS "https://github.com/KhronosGroup/GLSL/blob/main/extensions/"
#define SPEC_OPENGL_EXTENSIONS "https://registry.khronos.org/OpenGL/extensions/"
#define SPEC_HLSL "https://microsoft.github.io/hlsl-specs/specs/hlsl.html"
#define SPEC_HLSL_WAVES "https://github.com/microsoft/DirectXShaderCompiler/wiki/Wave-Intrinsics"

#define LINK(text, address) "[" text "](" address ")"
