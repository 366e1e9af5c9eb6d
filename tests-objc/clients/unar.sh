#!/bin/bash
# test: lsar and unar list, unpack and refuse archives as on GCC's runtime.
# only: once
# except: qemu valgrind asan
# root: no
# shellcheck source=tests-objc/clients/parts/swap.bash
source "$TEST_DIR/parts/swap.bash"

mkdir -p files/inner
seq 50000 >files/numbers
echo "short" >"files/inner/two words"
tar czf files.tar.gz files
python3 -m zipfile -c files.zip files
head -c 20000 files.zip >cut.zip

archives() {
    for archive in files.zip files.tar.gz; do
        swapped lsar -long ../$archive
        swapped lsar -test ../$archive
        swapped unar -output-directory $archive.out ../$archive
        diff -r ../files $archive.out/files
    done
    swapped unar ../cut.zip || echo "status $?"
    swapped lsar ../files/numbers || echo "status $?"
}
same_everywhere archives 'Successfully extracted'
