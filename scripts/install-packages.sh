#!/bin/bash
# Installs whichever packages of the given purposes in packages.txt are missing: install-packages.sh build test
set -euo pipefail

mapfile -t wanted < <(awk -v purposes=" $* " 'index(purposes, " " $1 " ") { print $2 }' "$(dirname "$0")/../packages.txt" | sort -u)

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so make sure that you have the equivalents of: ${wanted[*]}" >&2
    exit 0
fi

missing=()
for package in "${wanted[@]}"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
done
((${#missing[@]})) || exit 0

as_root=()
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "Ask an administrator to run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root=(sudo)
fi
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
    -o DPkg::Lock::Timeout=120 "${missing[@]}"
