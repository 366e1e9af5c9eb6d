#!/bin/bash
# test: GNUstep Base's tools print and write the same as on GCC's runtime.
# only: once
# except: qemu valgrind asan
# root: no
# shellcheck source=tests-objc/clients/parts/swap.bash
source "$TEST_DIR/parts/swap.bash"

property_lists() {
    echo '{name = "caf\U00e9"; sizes = (<*I1>, <*R2.5>, <*BY>); data = <00ff>; nested = {a = (b, {c = d;});};}' >good.plist
    echo '{name = (unfinished;}' >bad.plist
    swapped plparse good.plist
    swapped plparse bad.plist || echo "status $?"
    swapped plget nested <good.plist
}
same_everywhere property_lists "good.plist' - a dictionary"

user_defaults() {
    swapped defaults write Example colours '(red, green, {blue = 3;})'
    swapped defaults write Example title 'two words'
    swapped defaults read Example | sort
    swapped defaults delete Example title
    swapped defaults read Example
    cat defaults/Example.plist
}
same_everywhere user_defaults "Example title 'two words'"

documentation() {
    cp /usr/include/GNUstep/Foundation/{NSArray,NSString,NSLock}.h .
    sed -i '/^GS_EXPORT_CLASS/d' ./*.h # autogsdoc cannot parse this macro
    mkdir pages
    swapped autogsdoc -DocumentationDirectory pages ./*.h
    cat pages/*.gsdoc pages/*.html
}
same_everywhere documentation '<class name="NSMutableArray"'
