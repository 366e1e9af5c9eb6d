// test: Objective-C++ and C++ exceptions follow and nest in each other, on libc++.
// Debian has libc++ for one version of clang at a time, and none for cross-compiling.
// only: gnustep+clang-19
// except: qemu
// flags: -std=c++17 -stdlib=libc++
// source: parts/errors.m
// source: parts/plain_cxx.cc -std=c++17 -stdlib=libc++
#include "parts/objcxx_checks.h"
