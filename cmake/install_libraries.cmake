# Run at install time for the program `built`, which has just been copied into `bin`.
# Khronos libraries that are not the system's are copied too, so that an install outlives the
# checkout and its .env/. The loaders and the C++ runtime never are: drivers need the machine's own.
cmake_path(ABSOLUTE_PATH bin BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}/")
cmake_path(ABSOLUTE_PATH to_private BASE_DIRECTORY "${bin}" NORMALIZE OUTPUT_VARIABLE private)
cmake_path(GET built FILENAME name)

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${built}" RESOLVED_DEPENDENCIES_VAR libraries
  PRE_INCLUDE_REGEXES "^lib(glslang|SPIRV|spirv-cross)" PRE_EXCLUDE_REGEXES "."
  POST_EXCLUDE_REGEXES "^(/usr)?/lib")
if(libraries)
  file(INSTALL ${libraries} DESTINATION "${private}" FOLLOW_SYMLINK_CHAIN)
  file(RPATH_SET FILE "$ENV{DESTDIR}${bin}/${name}" NEW_RPATH "$ORIGIN/${to_private}")
else()
  file(RPATH_REMOVE FILE "$ENV{DESTDIR}${bin}/${name}")
endif()
