#!/bin/bash
# For other scripts to source: makes $root a minimal Debian with an ordinary user, until the script ends.

root=$(mktemp -d)
trap 'rm -rf --one-file-system "$root"' EXIT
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

chmod 755 "$root"
# shellcheck disable=SC2016
debootstrap --variant=minbase bookworm "$root" "$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' | head -1)" >/dev/null
# It reaches packages in the way that this machine does.
for file in /etc/hosts /etc/pip.conf /usr/local/share/ca-certificates; do
    [[ ! -e $file ]] || cp -a --parents "$file" "$root"
done
inside useradd --create-home user
