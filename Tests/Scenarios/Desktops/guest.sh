#!/bin/bash
# Boots Debian 13 under qemu, for what needs a real kernel, systemd, logind or polkit, and runs guest.py there.
# It needs root: guest.sh FOLDER_OF_PACKAGES WORK
set -euo pipefail

tests=$(realpath "$(dirname "$0")/..")
# shellcheck source=scripts/minimal-root.sh
source "$tests/../../scripts/minimal-root.sh"
"$tests/../../scripts/install-packages.sh" guest
work=$2

make_root trixie "$work/roots/guest"
add systemd-sysv libpam-systemd dbus dbus-user-session udev kmod linux-image-amd64 polkitd pcscd python3 procps \
    xvfb dunst xclip gstreamer1.0-plugins-good
add_fob "$1" fob fob-desktop
install -D -m 644 --target-directory "$root/opt/tests" "$tests/Desktops/guest.py" "$tests"/Window/{accessibility,samples}.py

# Logging in on the first console gives the user a session on a seat.
install -D -m 644 /dev/stdin "$root/etc/systemd/system/getty@tty1.service.d/login.conf" <<'UNIT'
[Service]
ExecStart=
ExecStart=/sbin/agetty --autologin user %I
UNIT
install -m 644 /dev/stdin "$root/etc/systemd/system/scenarios.service" <<'UNIT'
[Unit]
Requires=multi-user.target
After=multi-user.target
SuccessAction=poweroff-immediate
FailureAction=poweroff-immediate

[Service]
ExecStart=/usr/bin/python3 -B -u /opt/tests/guest.py
StandardOutput=file:/dev/ttyS1
UNIT

results=$work/guest
rm -rf "$results" && mkdir "$results"
mke2fs -q -t ext4 -d "$root" "$results/disk" 4G
timeout 900 qemu-system-x86_64 -accel tcg -cpu max -m 2048 -display none -no-reboot -nic none \
    -serial "file:$results/console.log" -serial "file:$results/scenarios.log" \
    -drive "file=$results/disk,format=raw,if=virtio,cache=unsafe" \
    -kernel "$root/vmlinuz" -initrd "$root/initrd.img" \
    -append 'root=/dev/vda rw console=ttyS0 quiet panic=-1 mitigations=off systemd.unit=scenarios.service'
rm "$results/disk"
cat "$results/scenarios.log"
grep -qE '^[0-9]+ passed, 0 failed' "$results/scenarios.log"
