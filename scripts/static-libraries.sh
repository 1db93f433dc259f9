#!/bin/bash
# Fills a folder with the libraries to link statically, for the linker to search first: static-libraries.sh FOLDER
# These change their soname from one Debian release to the next, so a program that loaded them would run on one only.
# Where a system has no archive of one, it stays dynamic.
set -euo pipefail

mkdir -p "$1"
folder=$(realpath "$1")
rm -f "$folder"/*

# Prints the paths of the libraries' archives, and fails if one is missing.
archives() {
    local name path
    for name; do
        path=$(cc -print-file-name="lib$name.a")
        [[ -f $path ]] || return 1
        realpath "$path"
    done
}

for name in sodium utf8proc; do
    if path=$(archives "$name"); then ln -s "$path" "$folder"; fi
done

if paths=$(archives phonenumber protobuf icui18n icuuc absl_strings); then
    # libphonenumber uses ICU only for regular expressions, whose tables are in the code. So ICU's 30 MB of data are
    # replaced by a blank.
    cc -x c -c -fPIC -o "$folder/no-icu-data.o" - <<<'#include <unicode/utypes.h>
        const long U_ICUDATA_ENTRY_POINT[32] = {0};'
    ar rc "$folder/no-icu-data.a" "$folder/no-icu-data.o"
    abseil=("$(dirname "$(archives absl_strings)")"/libabsl_*.a)
    # A linker script may stand in for an archive.
    echo "GROUP($paths \"$folder/no-icu-data.a\" ${abseil[*]})" >"$folder/libphonenumber.a"
    ln -s "$(archives protobuf)" "$folder"
fi
