#!/bin/bash
# Installs the packages of `make package` in a minimal Debian root that has no Swift, and uses them as an ordinary user.
# It needs root: check-packages.sh FOLDER_OF_PACKAGES
set -euo pipefail

packages=$(realpath "$1")
# shellcheck source=scripts/minimal-root.sh
source "$(dirname "$0")/minimal-root.sh"
cp "$packages"/*.deb "$root"
echo 'export FOB_PASSPHRASE_FILE=~/passphrase' >"$root/etc/profile.d/fob.sh"

add "/$(basename "$packages"/fob_*.deb)"
[[ -z $(find "$root/usr/lib" -name 'libgtk*' -o -name 'libglib*' -o -name 'libX11*' -o -name 'libswift*') ]] ||
    fail "fob brings desktop libraries"
as_user "echo 'a passphrase for this check' >passphrase && fob init >/dev/null 2>&1"
as_user "fob add 'otpauth://totp/Example:me?secret=GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ&digits=8'"
[[ $(as_user 'fob code example --at 59') == 94287082 ]] || fail "the packaged fob gave a wrong code"
[[ $(as_user 'fob app' 2>&1) == *fob-desktop* ]] || fail "fob does not say which package has the app"
as_user 'fob passkey list && fob auth0'

add "/$(basename "$packages"/fob-desktop_*.deb)" xvfb xauth
as_user 'fob qr example --output code.png 2>/dev/null && fob import code.png'
as_user 'xvfb-run timeout 5 fob app; [ $? = 124 ]' || fail "the app does not stay open"
grep -q 'x-scheme-handler/fob=app.fob.Fob.Links' "$root/usr/share/applications/mimeinfo.cache" || fail "links do not reach Fob"
[[ $(as_user 'mkdir -p .config/chromium && fob extension install') == */usr/share/fob/extension* ]] || fail "the extension is not found"

inside dpkg --purge fob-desktop fob >/dev/null
[[ -z $(find "$root/usr" -name 'fob*' -o -name 'app.fob.*') ]] || fail "removing the packages left files behind"
echo "The packages work."
