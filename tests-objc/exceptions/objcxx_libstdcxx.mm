// test: Objective-C++ and C++ exceptions follow and nest in each other, on libstdc++.
// only: gnustep
// flags: -std=c++17
// source: parts/errors.m
// source: parts/plain_cxx.cc -std=c++17
#include "parts/objcxx_checks.h"

TEST(thread_exit_passes_every_frame) {
    // The last frame cannot save a thread's exit in a std::exception_ptr.
    for (int i = 0; i < COUNT(passing_frames) - 1; i++) {
        outer = in_finally, inner = passing_frames[i], next_body = [] { pthread_exit(nullptr); };
        in_threads(1, [](int) { through_both(); });
        CHECK_MATCH(take_trail(), "finally$");
    }
}
