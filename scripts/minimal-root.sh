#!/bin/bash
# For other scripts to source: minimal Debian roots with an ordinary user. Each function works on $root.

fail() { echo "$0: $1" >&2; exit 1; }

# The tests make user namespaces, which the kernel allows after pivot_root but not in a chroot.
inside() {
    # shellcheck disable=SC2016
    unshare --mount --pid --fork --kill-child sh -ec 'mount --bind "$0" "$0"; cd "$0"
        mount -t proc proc proc; mount --rbind /dev dev; mount --rbind /sys sys
        pivot_root . mnt; umount --lazy /mnt; exec "$@"' "$root" env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 "$@"
}
add() { inside env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@" >/dev/null; }
as_user() { inside su --login user -c "$1"; }

# make_root SUITE [FOLDER]: a FOLDER is kept for the next run. Without one, the root is removed when the script ends.
make_root() {
    if (($# > 1)); then
        root=$(realpath --canonicalize-missing "$2")
    else
        root=$(mktemp -d)
        trap 'rm -rf --one-file-system "$root"' EXIT
    fi
    [[ ! -d $root/home/user ]] || return 0
    mkdir -p "$root" && chmod 755 "$root"
    # shellcheck disable=SC2016
    debootstrap --variant=minbase "$1" "$root" "$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -1)" >/dev/null
    # The root uses the host's package sources, starts no service, and skips fsync.
    local file
    for file in /etc/hosts /etc/pip.conf /usr/local/share/ca-certificates; do
        [[ ! -e $file ]] || cp -a --parents "$file" "$root"
    done
    install /dev/stdin "$root/usr/sbin/policy-rc.d" <<<$'#!/bin/sh\nexit 101'
    echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"
    # Unstable's index expires within a week, so a mirror that is a snapshot would be refused. Signatures are still checked.
    [[ $1 != sid ]] || echo 'Acquire::Check-Valid-Until "false";' >"$root/etc/apt/apt.conf.d/snapshot"
    add passwd login
    inside useradd --create-home --shell /bin/bash user
}

# add_fob FOLDER_OF_PACKAGES NAME...
add_fob() {
    local name files=()
    for name in "${@:2}"; do
        cp "$1/$name"_*.deb "$root/tmp/$name.deb"
        files+=("/tmp/$name.deb")
    done
    add --reinstall "${files[@]}"
}
