#!/bin/bash
# test: Each program in examples/ prints what it sets out to show.
# only: gnustep
# root: no

# Builds and runs an example, and gives its output without NSLog's prefixes.
example() {
    build "$1" "$TEST_DIR/../../examples/$1.m" -fobjc-arc -Wno-unused-parameter -lobjc-root
    TMPDIR=. run "./$1" 2>&1 | sed -E 's/^[0-9-]{10} [0-9:.]{12} [^ ]+ //'
}

same "$(example multiple_inheritance)" "The warrior wins a battle and a treaty with Sparta.
Can negotiate: 1. Is a diplomat: 1. Class: Warrior."

same "$(example logging_proxy)" "-[Account deposit:from:]
  argument 2: 12.5
  argument 3: Zoë
  result: 12.5
-[Account balance]
  result: 12.5
The balance is 12.50."

same "$(example swizzling)" "before draw
Button draws
after draw
View draws"

example three_rescues >demo
same "$(sed -nE 's/^([0-9])\..*/\1/p; s/^    (log: )?//p' demo)" "1
The animal breathes.
- Dog Animal breathe
2
The animal breathes.
- Dog Animal breathe
3
Dog: bark!
Dog: bark!
+ Dog Dog resolveInstanceMethod:
- Dog Dog bark
- Dog Dog bark
4
The parrot speaks for the dog.
+ Dog Dog resolveInstanceMethod:
- Dog Dog forwardingTargetForSelector:
- Parrot Parrot speak
5
The answer is 42.
+ Dog Dog resolveInstanceMethod:
- Dog Dog forwardingTargetForSelector:
- Dog Dog methodSignatureForSelector:
- Dog Dog forwardInvocation:
- Parrot Parrot add:to:
6
Dogs do not fly.
+ Dog Dog resolveInstanceMethod:
- Dog Dog forwardingTargetForSelector:
- Dog Dog methodSignatureForSelector:
- Dog Dog doesNotRecognizeSelector:"
