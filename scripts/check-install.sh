#!/bin/bash
# Shows that `make install` gives a fob that needs neither the checkout, the toolchain nor a new processor,
# and that `make uninstall` removes it.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
fail() { echo "check-install: $1" >&2; exit 1; }

make --no-print-directory install PREFIX="$scratch/first place"
mv "$scratch/first place" "$scratch/prefix"
while read -r program; do
    libraries=$(ldd "$program")
    if [[ $program != */fob-browse ]] && grep -i webkit <<<"$libraries"; then fail "$program loads WebKit"; fi
    if grep -iE 'not found|libswift|libfoundation|libdispatch' <<<"$libraries"; then fail "$program needs the toolchain"; fi
    if readelf --dynamic "$program" | grep -E 'lib(sodium|utf8proc|phonenumber|protobuf|absl|icu)'; then
        fail "$program needs a library whose name differs between Debian's releases"
    fi
done < <(find "$scratch/prefix" -type f -executable ! -name '*.py' -o -name libfob.so)
size=$(du --summarize --apparent-size --block-size=MB "$scratch/prefix" | grep -o '^[0-9]*')
((size < 50)) || fail "the installation takes $size MB, and must stay under 50"

echo 'a passphrase for this check' >"$scratch/passphrase"
emulator=()
fob() {
    env -i -C / FOB_HOME="$scratch/home" FOB_PASSPHRASE_FILE="$scratch/passphrase" "${emulator[@]}" "$scratch/prefix/bin/fob" "$@"
}
fob init >/dev/null 2>&1
fob add 'otpauth://totp/Example:me?secret=JBSWY3DPEHPK3PXP'
[[ $(fob code example --at 1700000000) == "$(oathtool --totp --base32 --now @1700000000 JBSWY3DPEHPK3PXP)" ]] ||
    fail "the installed fob gave a wrong code"
fob edit example --site example.org >/dev/null
[[ $(env -i FOB_HOME="$scratch/home" FOB_PASSPHRASE_FILE="$scratch/passphrase" \
    "$scratch/prefix/bin/fob-askpass" '(me@example.org) Verification code: ') =~ ^[0-9]{6}$ ]] || fail "fob-askpass gave no code"
fob qr example --output "$scratch/code.png" 2>/dev/null
fob import "$scratch/code.png"
[[ $(fob auth0 enroll sms '０７９１１ 123456' --country 'united kingdom' 2>&1) == *+447911123456* ]] ||
    fail "phone numbers are misread without ICU's data"

# Each of these processors lacks the instructions of a faster kernel, and must find the same lucky codes.
if [[ $(uname -m) == x86_64 ]]; then
    fob add 'otpauth://totp/Long:me?secret=GEZDGNBVGY3TQOJQ&digits=8&algorithm=SHA256'
    scan=(lucky --from 1700000000 --steps 100000 --kind all --limit 0 --json)
    fob "${scan[@]}" >"$scratch/native"
    grep -q '"code": "747474"' "$scratch/native" || fail "the scan missed a lucky code"
    for pair in Nehalem:baseline 'Haswell:avx2, baseline'; do
        emulator=("$(command -v qemu-x86_64)" -cpu "${pair%:*}")
        [[ $(fob lucky --kernel none 2>&1) == *"one of: ${pair#*:}." ]] || fail "a ${pair%:*} gets the wrong kernels"
        fob "${scan[@]}" 2>/dev/null | cmp -s - "$scratch/native" || fail "a ${pair%:*} finds other lucky codes"
    done
fi

# With PREFIX=~/.local, the vault is among the installed files.
cp "$scratch/home/vault.fob" "$scratch/prefix/share/fob"
make --no-print-directory uninstall PREFIX="$scratch/prefix"
[[ $(find "$scratch/prefix" -type f) == "$scratch/prefix/share/fob/vault.fob" ]] ||
    fail "make uninstall must leave the vault, and nothing else"
