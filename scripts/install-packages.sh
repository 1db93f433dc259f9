#!/bin/bash
# Installs whichever packages of the given purposes in packages.txt are missing: install-packages.sh build test
set -euo pipefail

lines=$(awk -v purposes=" $* " 'index(purposes, " " $1 " ")' "$(dirname "$0")/../packages.txt")

is_present() {
    case $1 in
    program:*) command -v "${1#*:}" ;;
    header:*) cc -E -x c++ - <<<"#include <${1#*:}>" ;;
    module:*) pkg-config --exists "${1#*:}" ;;
    esac &>/dev/null
}

# Without apt nothing can be installed, but a build that would fail is stopped before it starts.
if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    status=0
    others=()
    while read -r _ package probe; do
        if [[ $probe != *:* ]]; then
            others+=("$package")
        elif ! is_present "$probe"; then
            echo "Missing: the ${probe%%:*} ${probe#*:}, which Debian has in $package." >&2
            status=1
        fi
    done <<<"$lines"
    ((status == 0)) || echo "Install those with this system's package manager, and try again." >&2
    ((status != 0 || ${#others[@]} == 0)) || echo "Make sure that you have the equivalents of Debian's ${others[*]}" >&2
    exit "$status"
fi

list_missing() {
    local package probe
    while read -r _ package probe; do
        # A program can be in another package on another release.
        if [[ $probe == program:* ]] && is_present "$probe"; then continue; fi
        if [[ $probe == optional && -z $(apt-cache pkgnames "$package") ]]; then continue; fi
        dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || echo "$package"
    done <<<"$lines" | sort --unique
}

mapfile -t missing < <(list_missing)
((${#missing[@]})) || exit 0

as_root=()
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "Ask an administrator to run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root=(sudo)
fi
"${as_root[@]}" apt-get update -qq
# Only now does apt know which optional packages there are.
mapfile -t missing < <(list_missing)
# The tests run their own sshd on loopback. Debian would also start one for the whole network, unless this file exists.
if [[ " ${missing[*]} " == *" openssh-server "* ]]; then
    echo "Creating /etc/ssh/sshd_not_to_be_run, so that no ssh server starts. Remove it if you ever want one." >&2
    "${as_root[@]}" install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run
fi
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends \
    -o DPkg::Lock::Timeout=120 "${missing[@]}"
