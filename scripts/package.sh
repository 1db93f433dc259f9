#!/bin/bash
# Splits what `make install DESTDIR=STAGE PREFIX=/usr` left into two Debian packages: package.sh STAGE OUTPUT
set -euo pipefail
umask 022

stage=$(realpath "$1")
output=$(realpath "$2")
version=$("$stage/usr/bin/fob" --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cp -a "$stage" fob
mkdir -p fob/usr/lib fob-desktop/usr/{libexec/fob,share/doc/fob-desktop} debian
mv fob/usr/share/systemd fob/usr/lib
mv fob/usr/share/zsh/{site-functions,vendor-completions}
gzip -9n fob/usr/share/man/man1/fob.1
{
    cat fob/usr/share/doc/fob/LICENSE
    printf '\nThe programs contain the Swift runtime, which is under the Apache License 2.0 with the Runtime Library Exception.\n'
} >fob/usr/share/doc/fob/copyright
cp fob/usr/share/doc/fob/copyright fob-desktop/usr/share/doc/fob-desktop
mv fob/usr/libexec/fob/fob-{app,browse,camera,extension,icon,keyring,launch,scan} fob-desktop/usr/libexec/fob
mv fob/usr/share/{applications,fob,icons,metainfo} fob-desktop/usr/share
# dpkg-shlibdeps insists on one.
touch debian/control

# build NAME DEPENDS RECOMMENDS SUMMARY DESCRIPTION
build() {
    local libraries
    mkdir "$1/DEBIAN"
    libraries=$(find "$1"/usr -type f -executable ! -name '*.py' -exec dpkg-shlibdeps -O --warnings=0 {} + | cut -d= -f2-)
    cat >"$1/DEBIAN/control" <<CONTROL
Package: $1
Version: $version
Architecture: $architecture
Maintainer: Fob <fob@fob.invalid>
Installed-Size: $(du -sk "$1/usr" | cut -f1)
Depends: $libraries$2
Recommends: $3
Suggests: python3-nacl
Section: utils
Priority: optional
Description: $4
 $5
CONTROL
    (cd "$1" && find usr -type f -exec md5sum {} +) >"$1/DEBIAN/md5sums"
    chmod -R u+rwX,go+rX,go-w "$1"
    dpkg-deb -z2 --root-owner-group --build "$1" "$output/$1_${version}_$architecture.deb"
}

build fob '' 'ca-certificates, pcscd, publicsuffix' \
    'one-time codes and passkeys in an encrypted vault' \
    'The fob command and its agent. It needs no desktop.'
build fob-desktop ", fob (= $version), adwaita-icon-theme, librsvg2-common, desktop-file-utils" \
    'dbus-session-bus, wl-clipboard | xclip, wtype | xdotool, webp-pixbuf-loader, gstreamer1.0-plugins-base, gstreamer1.0-plugins-good' \
    'desktop app and browser extension for Fob' \
    'The app, its dialogs, QR scanning, the keyring, URL handlers, a small browser and the browser extension.'
