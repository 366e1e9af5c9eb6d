#!/bin/bash
# test: Programs build by pkg-config, shared and fully static, with bfd and lld, --gc-sections, PIE or not.
# only: once
# except: debug valgrind asan
export PKG_CONFIG_LIBDIR=$TEST_PREFIX/lib/pkgconfig
clang=("$TEST_CLANG" "--target=$TEST_ARCH-linux-gnu")

# Usage: try PACKAGE SOURCE OUTPUT COMPILER-FLAGS...
try() {
  local package=$1 source=$2 output=$3 cflags shared static form linker
  shift 3
  read -ra cflags < <(pkg-config --cflags "$package")
  read -ra shared < <(pkg-config --libs "$package")
  read -ra static < <(pkg-config --static --libs "$package")
  for code in pie no-pie; do
    "${clang[@]}" "$@" "-f$code" -fblocks -fexceptions -fobjc-exceptions -ffunction-sections -fdata-sections "${cflags[@]}" \
      -c "$TEST_DIR/parts/$source" -o "$code.o"
  done
  for linker in bfd lld; do
    for form in "pie.o -pie" "no-pie.o -no-pie -Wl,--gc-sections" "no-pie.o -static" "pie.o -static -Wl,--gc-sections"; do
      read -ra words <<<"$form"
      if [[ $form == *-static* ]]; then words+=("${static[@]}"); else words+=("${shared[@]}"); fi
      echo "$source $* $linker $form"
      "${clang[@]}" "-fuse-ld=$linker" -Wl,--fatal-warnings "${words[@]}" -o program
      same "$(run ./program)" "$output"
    done
  done
}

try libobjc program.m "freed 42 1" -fobjc-runtime=gnustep-2.2
try libobjc program.m "freed 42 1" -fobjc-runtime=gcc
try libobjc-root root_program.m "1 a string literal" -fobjc-runtime=gnustep-2.2
