#!/bin/bash
# Shows that `make install` gives a fob that needs neither the checkout nor the toolchain, and that
# `make uninstall` removes it.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
fail() { echo "check-install: $1" >&2; exit 1; }

make --no-print-directory install PREFIX="$scratch/first place"
mv "$scratch/first place" "$scratch/prefix"
while read -r program; do
    libraries=$(ldd "$program")
    if grep -iE 'swift|foundation|dispatch|not found' <<<"$libraries"; then fail "$program needs the toolchain"; fi
done < <(find "$scratch/prefix" -type f -executable ! -name '*.py')

echo 'a passphrase for this check' >"$scratch/passphrase"
fob() { env -i -C / FOB_HOME="$scratch/home" FOB_PASSPHRASE_FILE="$scratch/passphrase" "$scratch/prefix/bin/fob" "$@"; }
fob init >/dev/null 2>&1
fob add 'otpauth://totp/Example:me?secret=JBSWY3DPEHPK3PXP'
[[ $(fob code example --at 1700000000) == "$(oathtool --totp --base32 --now @1700000000 JBSWY3DPEHPK3PXP)" ]] ||
    fail "the installed fob gave a wrong code"
fob qr example --output "$scratch/code.png" 2>/dev/null
fob import "$scratch/code.png"

make --no-print-directory uninstall PREFIX="$scratch/prefix"
[[ -z $(find "$scratch/prefix" -type f) ]] || fail "make uninstall left files behind"
