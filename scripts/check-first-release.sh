#!/bin/bash
# Builds release 0.1.0, and checks that it syncs with this build and that the search finds its known faults.
# Usage: check-first-release.sh FOB
set -euo pipefail
cd "$(dirname "$0")/.."
source=$PWD/.build/first-release
declare -A programs=([new]=$(realpath "$1") [old]=$source/.build/release/fob)

if [[ ! -d $source ]]; then
    mkdir -p "$source"
    git archive 332b131 | tar -x -C "$source"
    echo 'package.targets.append(.executableTarget(name: "vault-search", dependencies: ["FobTestSupport", "CFobSodium"],
        path: "Tests/VaultSearch", swiftSettings: [.define("FIRST_RELEASE")]))' >>"$source/Package.swift"
    # Today's search uses names that 0.1.0 lacks, so this is the last version of it that builds against both.
    git archive 31f9748 Tests/VaultSearch | tar -x -C "$source"
fi
for product in fob fob-transfer vault-search; do swift build --package-path "$source" --configuration release --product "$product"; done

work=$(mktemp -d -p /dev/shm)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Runs a command on a computer: on old ARGUMENT…
on() {
    local computer=$1
    shift
    FOB_HOME=$work/$computer FOB_PASSPHRASE_FILE=$work/passphrase "${programs[$computer]}" "$@"
}
link() { echo "otpauth://$1/$2:me?secret=$(printf %-20s "$2" | base32)"; }
expect() { [[ $1 == "$2" ]] || { echo "Expected '$2', got '$1'." >&2 && exit 1; }; }
accounts() { on "$1" list --json | grep -oP '"issuer": "\K[^"]+' | sort | xargs; }

echo 'the first passphrase' >passphrase
on old init >code
on old add "$(link hotp Token)"
on old sync setup folder
on new sync join folder
for pair in 'new old' 'old new'; do
    read -r one other <<<"$pair"
    on "$one" add "$(link totp "Site-$one")"
    expect "$(accounts "$other")" "$(accounts "$one")"
    on "$one" code Token >>spent
    echo "a passphrase from $one" | tee next | on "$one" passwd
    mv next passphrase
    on "$other" code Token >>spent
    on "$one" slots add >code
    on "$other" sync
    on "$other" recover <code
    on "$one" sync
done
expect "$(sort -u spent | wc -l)" 4
printf 'aaaa-1111\nbbbb-2222\n' | on new backup-codes add Site-new
on new edit Site-new --site new.example
expect "$(on new backup-codes use Site-new)" aaaa-1111
expect "$(on old extension --json | grep -oP '"site": "\K[^"]+')" new.example
on old rm Site-new
on old purge --yes
expect "$(accounts new)" 'Site-old Token'
on new backups restore latest --purged
expect "$(accounts old)" 'Site-new Site-old Token'
expect "$(on new backup-codes use Site-new)" bbbb-2222
on new rm Site-old
on new purge --yes
expect "$(accounts old)" 'Site-new Token'
# Each release also takes over the other's home.
mv old swapped && mv new old && mv swapped new
for computer in old new; do on "$computer" add "$(link totp "Late-$computer")" && on "$computer" doctor; done
expect "$(accounts old)" 'Late-new Late-old Site-new Token'

# Searches 0.1.0 with some kinds of event, and expects a broken rule: finds TEXT DEPTH KIND…
finds() {
    "$source/.build/release/vault-search" search every "$2" 1200 "${@:3}" >found || true
    grep -F -A1 -m1 "$1" found || { echo "The search did not find '$1' in 0.1.0." >&2 && exit 1; }
}
finds 'after recover: 1. A purge took effect from a file that was shut out' 5 passwd purge receive recover
finds 'after hotp: 3. An HOTP code was given' 5 stop-sync new-code hotp put-back
finds 'after put-back: 4. A replaced recovery code works' 3 stop-sync new-code put-back
finds 'after meeting: 4. No recovery code works' 5 new-code passwd receive join
echo "Release 0.1.0 syncs with this build, and the search finds its faults."
