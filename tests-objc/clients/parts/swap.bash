# shellcheck shell=bash
# Runs programs built for GCC's runtime on that runtime and, swapped in each way, on ours.

# Keeps GNUstep's defaults and user folders in the current folder: it ignores $HOME.
private_gnustep() {
    printf 'GNUSTEP_USER_%s=%s\n' DEFAULTS_DIR "$PWD/defaults" CONFIG_FILE "$PWD/none" DIR_LIBRARY "$PWD/library" >GNUstep.conf
    export GNUSTEP_CONFIG_FILE=$PWD/GNUstep.conf TZ=UTC LC_ALL=C.UTF-8
}

# swapped PROGRAM...: runs it on the runtime that $way names, and has the loader record who served each symbol.
swapped() {
    local swap=()
    case ${way:?} in
    preload) swap=("LD_PRELOAD=$TEST_PREFIX/lib/libobjc.so") ;;
    folder) swap=("LD_LIBRARY_PATH=$TEST_PREFIX/lib/objc-swap") ;;
    esac
    env "${swap[@]}" LD_DEBUG=bindings "LD_DEBUG_OUTPUT=$PWD/bindings" "$@"
}

# Fails unless the programs run in this folder sent their messages through our library, and took nothing from GCC's.
check_we_served() {
    cat bindings.* | sed -n "s/.*binding file \(.*\) \[0\] to \(.*\) \[0\]: .*\`\(.*\)'.*/\1 \2 \3/p" | sort -u >served
    grep -q "libgnustep-base[^ ]* $TEST_PREFIX/lib/[^ ]* objc_msg_lookup$" served || fail "$way: our library sent no message"
    local gcc_runtime='[^ ]*-linux-gnu/libobjc\.so\.4'
    # Our library looks that symbol up, without calling it, to tell another runtime from a Foundation.
    if grep -v -e "^$gcc_runtime " -e "^$TEST_PREFIX/lib/.* objc_msg_lookup$" served | grep " $gcc_runtime "; then
        fail "$way: GCC's runtime served the symbols above"
    fi
}

# on WAY FUNCTION: calls the function in a new folder named WAY, and leaves all that it prints in WAY.output.
on() (
    way=$1
    mkdir "$way" && cd "$way" || exit
    private_gnustep
    trap 'if [ $? != 0 ]; then echo "on $way:"; tail -n 30 "../$way.output"; fi >&3' EXIT
    exec 3>&1
    "$2" >"../$way.output" 2>&1
    # NSLog's lines begin with a time and a process id.
    sed -i -E 's/^[-0-9]+ [0-9:.]+ [a-z]+\[[0-9:]+\] //' "../$way.output"
    [ "$way" = gcc ] || check_we_served
)

# same_everywhere FUNCTION PATTERN: its output contains the pattern on GCC's runtime, and is the same on ours.
same_everywhere() {
    on gcc "$1"
    grep -qE "$2" gcc.output || fail "on GCC's runtime, $1 printed no '$2' but: $(head -c 2000 gcc.output)"
    for way in preload folder; do
        on $way "$1"
        diff -a gcc.output $way.output || fail "$1 differs with our library swapped in by $way"
    done
    rm -r gcc preload folder
}

# build_on_base COMPILER OUTPUT ARGUMENTS...: builds as a Debian package would, with nothing of ours.
build_on_base() {
    local compiler=(gcc -std=gnu11)
    [ "$1" = gobjc ] || compiler=("$TEST_CLANG" -fobjc-runtime=gcc -isystem "$(gcc -print-file-name=include)")
    "${compiler[@]}" -O2 -Wall -Wextra -Werror -Wno-unused-parameter -isystem /usr/include/GNUstep -pthread \
        -fexceptions -fobjc-exceptions -fconstant-string-class=NSConstantString -o "${@:2}" -lgnustep-base -lobjc
}
