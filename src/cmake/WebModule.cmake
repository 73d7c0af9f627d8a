# Tells src/web/module/module.mk where this build found its third-party headers, so that the WebAssembly module is
# compiled against the same ones. A header-only library reaches the module once one of these targets links it.

function(feelsim_write_module_includes)
  set(folders "")
  foreach(target IN LISTS ARGN)
    list(APPEND folders "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  endforeach()
  # The project's own headers must not count as system headers, or they would be missing from sources.sha256.
  string(REGEX REPLACE "[][+.*?()^$|{}]" "\\\\\\0" own_folder "${PROJECT_SOURCE_DIR}/src")
  set(folders "$<FILTER:$<REMOVE_DUPLICATES:${folders}>,EXCLUDE,^(${own_folder})?$>")
  # -idirafter lets Emscripten's C library come first, since one of the folders may be /usr/include.
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/web/includes.mk"
       CONTENT "LIBRARY_INCLUDES := -idirafter \"$<JOIN:${folders},\" -idirafter \">\"\n")
endfunction()

feelsim_write_module_includes(feelsim_world feelsim_base feelsim_script feelsim_format feelsim_analysis feelsim_web)
