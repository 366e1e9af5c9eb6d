#!/bin/bash
# test: A set-uid or set-gid program ignores the environment options.
# only: once
# except: qemu valgrind asan
build program "$TEST_DIR/parts/privileged.m"
options=(OBJC_PRINT_IMAGES=YES NSObjCMessageLoggingEnabled=YES)

[[ $(env "${options[@]}" ./program 2>&1) == objc:*secure=0 ]] || fail "the options do nothing even in a plain program"
rm msgSends-*

{ chgrp nogroup program && chmod g+s program; } 2>/dev/null || skip "only root can make a set-gid program"
[ "$(./program)" = secure=1 ] || skip "this file system ignores set-gid"
same "$(env "${options[@]}" ./program 2>&1)" secure=1
same "$(ls)" program
