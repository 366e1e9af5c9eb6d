#!/bin/bash
# test: A Rust program on the objc2 and block2 crates defines a class, sends messages and passes a block.
# only: once
# except: qemu valgrind asan debug
# root: no

# The crates link GNUstep Base for its NSObject; the root-class library stands in for it.
mkdir lib
ln -s "$TEST_PREFIX/lib/libobjc-root.so" lib/libgnustep-base.so
cargo rustc --quiet --locked --manifest-path "$TEST_DIR/parts/rust/Cargo.toml" --target-dir target -- \
    -D warnings -L "$PWD/lib" -L "$TEST_PREFIX/lib" -C "link-arg=-Wl,-rpath,$TEST_PREFIX/lib"
[[ $(ldd target/debug/objc2-client) == *"$TEST_PREFIX/lib/libobjc.so"* ]] || fail "it does not load our library"
same "$(target/debug/objc2-client)" "total 12, visited 12, weak before true, weak after false, dropped 1"
