#!/bin/bash
# Follows the README in a minimal Debian root that has only the Swift toolchain, as an ordinary user who may use root only to
# install packages, from a clone of the last commit. It needs root, and takes about half an hour: check-fresh.sh SUITE
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/minimal-root.sh
source scripts/minimal-root.sh
make_root "$@"

toolchain=$(realpath "$(dirname "$(realpath "$(command -v swift)")")/../..")
cp -a "$toolchain" "$root/opt/toolchain"
# What the toolchain itself needs.
add git make sudo g++ libcurl4 libedit2 libncurses6 libsqlite3-0 libxml2-dev libz3-4 tzdata
# Unstable no longer has the libxml2 that this toolchain was built with, so the host's is copied in.
if [[ -z $(find "$root/usr/lib" -name libxml2.so.2) ]]; then
    ldd "$toolchain/usr/bin/swift-build" | awk '/lib(xml2|icu)/ { print $3 }' | xargs cp --target-directory "$root/usr/local/lib"
    inside ldconfig
fi
echo 'user ALL=(root) NOPASSWD: /usr/bin/apt-get, /usr/bin/env DEBIAN_FRONTEND=noninteractive apt-get *' >"$root/etc/sudoers.d/user"
echo 'user ALL=(root) NOPASSWD: /usr/bin/install -D -m 644 /dev/null /etc/ssh/sshd_not_to_be_run' >>"$root/etc/sudoers.d/user"
git clone --quiet --bare . "$root/srv/fob.git"
git -C "$root/srv/fob.git" tag --force 0.1.0 >/dev/null
inside chown -R user /srv/fob.git
# shellcheck disable=SC2016
echo 'export PATH=/opt/toolchain/usr/bin:$HOME/.local/bin:$PATH' >"$root/etc/profile.d/swift.sh"

echo "Another package, with FobOTP and no GTK"
add libssl-dev pkg-config
mkdir -p "$root/home/user/example/Sources/example"
cat >"$root/home/user/example/Package.swift" <<'SWIFT'
// swift-tools-version: 6.3
import PackageDescription
let package = Package(
    name: "example", dependencies: [.package(url: "file:///srv/fob.git", from: "0.1.0")],
    targets: [.executableTarget(name: "example", dependencies: [.product(name: "FobOTP", package: "fob")])])
SWIFT
cat >"$root/home/user/example/Sources/example/main.swift" <<'SWIFT'
import FobOTP
print(try Generator.totp(secret: Secret("12345678901234567890".utf8), digits: 8).code(at: 59))
SWIFT
inside chown -R user /home/user
[[ ! -e $root/usr/include/gtk-4.0 && $(as_user 'cd example && swift run --quiet') == 94287082 ]] || fail "the example gave a wrong code"

echo "The README"
as_user 'git clone --quiet file:///srv/fob.git'
[[ $(as_user 'cd fob && make demo') == *GitHub* ]] || fail "make demo showed no codes"
as_user 'cd fob && make install PREFIX=~/.local >/dev/null && fob --version && make uninstall PREFIX=~/.local >/dev/null'
[[ -z $(find "$root/home/user/.local" -type f) ]] || fail "make uninstall left files behind"
as_user 'cd fob && make package && make lint && make test'
echo "The README works."
