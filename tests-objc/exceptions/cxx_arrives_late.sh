#!/bin/bash
# test: Exceptions mix with a C++ library that is loaded later, is private to a plug-in, or is linked statically.
# only: gnustep-2.2+clang-19
# except: asan
parts=$TEST_DIR/parts

libraries=(-lstdc++ "-Wl,-Bstatic -lstdc++ -Wl,-Bdynamic")
[ "$TEST_ARCH" != "$(uname -m)" ] || libraries+=("-lc++" "-Wl,-Bstatic -lc++ -Wl,-Bdynamic")

build host "$parts/late_cxx_checks.m" "$parts/errors.m" -rdynamic
compile -c -DLINKED_IN "$parts/late_cxx_checks.m" "$parts/errors.m"
for library in "${libraries[@]}"; do
  echo "with $library"
  read -ra link <<<"$library"
  headers=libstdc++
  [[ $library != *-lc++* ]] || headers=libc++
  [ -f "$headers.o" ] || compile -c -fPIC -std=c++17 "-stdlib=$headers" "$parts/late_cxx.mm" -o "$headers.o"

  compile -shared "$headers.o" "${link[@]}" -o late_cxx.so
  GLOBAL=0 run ./host
  GLOBAL=1 run ./host

  build linked late_cxx_checks.o errors.o "$headers.o" "${link[@]}" -Wl,--gc-sections
  run ./linked
done

echo "fully static"
build static late_cxx_checks.o errors.o libstdc++.o -lstdc++ -static 2>link.log || fail "$(cat link.log)"
[[ $TEST_RUN == *valgrind* ]] || run ./static

echo "with a hidden library"
compile -shared libstdc++.o -Wl,-Bstatic -lstdc++ -Wl,-Bdynamic -Wl,--exclude-libs,ALL -o late_cxx.so
! run ./host object_ends_in_objcxx 2>said || fail "ran without a C++ library to call"
grep -q 'has a C++ library whose symbols are hidden' said || fail "$(cat said)"
