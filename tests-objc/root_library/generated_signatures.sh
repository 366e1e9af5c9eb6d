#!/bin/bash
# test: Methods with random signatures get the same values from an invocation, and through a proxy, as from a direct call.
# The seed follows from the variant. SIGNATURE_SEED and SIGNATURE_COUNT try others, and more.
# root: no
seed=${SIGNATURE_SEED:-$(cksum <<<"$TEST_ABI $TEST_ARCH" | cut -c1-6)}
echo "seed $seed"
cc -Wall -Wextra -Werror "$TEST_DIR/parts/generate_signatures.c" -o generate
./generate "$seed" "${SIGNATURE_COUNT:-180}" >signatures.m
build signatures signatures.m "-I$TEST_DIR/parts" -Wno-psabi -lobjc-root
run ./signatures
