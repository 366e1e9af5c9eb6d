#!/bin/bash
# test: make install honours PREFIX, LIBDIR and DESTDIR, stays in its own folder by default, and is undone by uninstall.
# only: once
# except: qemu debug valgrind asan
unset MAKEFLAGS MFLAGS
in_checkout() { make -s -C "$TEST_DIR/../.." "DESTDIR=$PWD/root" "$@"; }
contents() { (cd root && find . ! -type d | sort); }

in_checkout install
same "$(contents | grep -v '^./opt/libobjc-rs/' | xargs)" \
  "./usr/local/share/pkgconfig/libobjc-root.pc ./usr/local/share/pkgconfig/libobjc.pc"
same "$(readlink root/usr/local/share/pkgconfig/libobjc.pc)" /opt/libobjc-rs/lib/pkgconfig/libobjc.pc
in_checkout uninstall
same "$(contents)$(ls root/opt)" ""

mkdir -p root/usr/include
touch root/usr/include/bystander.h
in_checkout install PREFIX=/usr LIBDIR=/usr/lib64
for file in lib64/libobjc.{so,so.4.6,a} lib64/objc-swap/libobjc.so.{4,4.6} include/{Block.h,objc/runtime.h}; do
  [ -f "root/usr/$file" ] || fail "no $file"
done
same "$(PKG_CONFIG_LIBDIR=root/usr/lib64/pkgconfig pkg-config --variable=libdir libobjc)" /usr/lib64
if grep -rlF "$PWD" root; then fail "DESTDIR is written in these files"; fi
in_checkout uninstall PREFIX=/usr LIBDIR=/usr/lib64
same "$(contents)" ./usr/include/bystander.h
