#!/bin/bash
# Debian's TextEdit, with our library preloaded, opens a window under Xvfb, takes typed text and saves it.
# Usage: text_edit.sh PREFIX SCREENSHOT.png
set -euo pipefail
TEST_PREFIX=$1 screenshot=$(realpath "$2") way=preload
fail() { tail ./*.log; echo "FAIL $*"; exit 1; }
# shellcheck source=tests-objc/clients/parts/swap.bash
source "$(dirname "$0")/swap.bash"

# GNUstep's sockets go in TEMP, so these programs meet none of the user's.
TMPDIR=$(mktemp -d)
export TMPDIR TEMP=$TMPDIR
cd "$TMPDIR"
private_gnustep
# With job control, each background job leads a process group, which holds whatever it started.
set -m
finish() {
    xwdtopnm -quiet Xvfb_screen0 | pnmtopng -quiet >"$screenshot" || true
    set +m
    for job in $(jobs -p); do kill -- "-$job" || true; done
    wait
    rm -rf "$TMPDIR"
}
trap finish EXIT

wait_for() {
    for _ in {1..200}; do "$@" && return; sleep 0.1; done
    fail "waited in vain for: $*"
}

Xvfb -displayfd 3 -nolisten tcp -fbdir . -screen 0 900x600x24 3>display 2>xvfb.log &
wait_for test -s display
DISPLAY=:$(cat display)
export DISPLAY
HOME=$PWD openbox --sm-disable --startup "touch managed" >openbox.log 2>&1 &
wait_for test -e managed

# TextEdit would start these two servers as daemons that outlive it.
swapped gdnc --no-fork >gdnc.log 2>&1 &
servers_up() { [ "$(find . -path '*/NSMessagePort/names/*' -type f | wc -l)" -ge "$1" ]; }
wait_for servers_up 1
swapped gpbs --no-fork >gpbs.log 2>&1 &
wait_for servers_up 2

echo "first line" >note.txt
swapped TextEdit -CheckSpellingWhileTyping NO -GSFilePath "$PWD/note.txt" >text_edit.log 2>&1 &
find_window() { window=$(xdotool search --onlyvisible --name note.txt 2>search.log); }
wait_for find_window

xdotool windowactivate --sync "$window" sleep 1 key Down
xdotool type --delay 40 "typed on another runtime"
xdotool key alt+s
wait_for grep -q "typed on another runtime" note.txt

[ "$(cat note.txt)" = $'first line\ntyped on another runtime' ] || fail "it saved: $(cat note.txt)"
check_we_served
echo "TextEdit saved what was typed. Screenshot: $screenshot"
