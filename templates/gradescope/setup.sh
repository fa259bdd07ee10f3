#!/usr/bin/env bash
# Gradescope runs this as root, once, to build the autograder's image.
set -euo pipefail
umask 022
base=$(dirname -- "$(dirname -- "$(readlink -f -- "${BASH_SOURCE[0]}")")")
chmod go-rwx "$base/source"
# shellcheck source=templates/gradescope/environment.sh
source "$base/source/environment.sh"

emulator=$tools/lib/cuda-lessons/emulator
carried=$emulator/system
needs_cublas=@CUBLAS@ needs_curand=@CURAND@

# newest_version LIBRARY PREFIX prints the newest symbol version that the library offers.
newest_version() { grep -aoE "$2_[0-9]+(\.[0-9]+)+" "$1" | sort -V | tail -n 1; }

# prefer_the_images PREFIX LIBRARY [ITS_PARTS...] drops our copy unless it is newer. Answers are built with the image's.
prefer_the_images() {
  local ours theirs name
  [[ -f $carried/$2 ]] || return 0
  ours=$(newest_version "$carried/$2" "$1")
  theirs=$(newest_version "$(g++ "-print-file-name=$2")" "$1")
  if [[ $(printf '%s\n' "$ours" "$theirs" | sort -V | tail -n 1) == "$theirs" ]]; then
    for name in "${@:2}"; do rm -f "$carried/$name"; done
  fi
}

point_at_carried_libraries() {
  local file
  for file in "$tools/bin/runner" "$emulator"/*; do
    [[ -f $file ]] || continue
    patchelf --force-rpath --set-rpath "$emulator:$carried" "$file"
    if [[ -f $carried/ld.so && $file != *.so* ]]; then patchelf --set-interpreter "$carried/ld.so" "$file"; fi
  done
}

# An answer's program loads the emulator, so it needs the same libraries. nvcc links with the g++ beside it, if any.
link_answers_with_carried_libraries() {
  local wrapper compiler flags=("-Wl,-rpath,$carried")
  wrapper=$(dirname -- "$(readlink -f -- "${CUDACXX:-$(type -P nvcc)}")")/g++
  compiler=$(readlink -f -- "$(type -P "$wrapper" || type -P g++)")
  # An older linker cannot read the carried libraries, and would say so in every verdict.
  flags+=("-Wl,-rpath-link,$(dirname -- "$("$compiler" -print-file-name=libc.so.6)")")
  [[ ! -f $carried/ld.so ]] || flags+=("-Wl,--dynamic-linker=$carried/ld.so")
  [[ $compiler != "$wrapper" ]] || return 0
  rm -f "$wrapper"
  printf '#!/bin/sh\nexec "%s" "$@" %s\n' "$compiler" "${flags[*]}" >"$wrapper"
  chmod 755 "$wrapper"
}

can_use_apt g++ || { say packages-missing what="g++ patchelf" && exit 3; }
apt_install g++ patchelf ca-certificates
mkdir -p "$toolchain"
need_nvcc cpu
if $needs_cublas; then
  need_toolkit_library cublas
  need_packages blas
fi
if $needs_curand; then need_toolkit_library curand; fi

prefer_the_images GLIBC libc.so.6 ld.so libm.so.6 libdl.so.2 libpthread.so.0 librt.so.1
prefer_the_images GLIBCXX libstdc++.so.6
prefer_the_images GCC libgcc_s.so.1
chmod -R a+rx "$tools/bin" "$tools/lib"
point_at_carried_libraries
link_answers_with_carried_libraries

# A fault shows here, in the build's log, and not in a student's mark.
"$tools/bin/runner" autograde "$base/source/assignment.json"
