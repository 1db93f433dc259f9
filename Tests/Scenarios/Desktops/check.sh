#!/bin/bash
# Installs the packages in Debian roots with a real GNOME or Plasma, and runs scenarios.py there as an ordinary user.
# It needs root: check.sh FOLDER_OF_PACKAGES WORK [DESKTOP...]
# WORK keeps the roots, and gets a folder of screenshots and logs for each desktop. SCENARIOS selects some of the
# scenarios, and ROOT_ONLY=1 only creates the roots.
set -euo pipefail

tests=$(realpath "$(dirname "$0")/..")
# shellcheck source=scripts/minimal-root.sh
source "$tests/../../scripts/minimal-root.sh"
packages=$(realpath --canonicalize-missing "$1")
work=$(realpath --canonicalize-missing "$2")
desktops=("${@:3}")
((${#desktops[@]})) || desktops=(bookworm-gnome trixie-gnome trixie-plasma sid-gnome guest)

common=(
    dbus xdg-desktop-portal xdg-desktop-portal-gtk xwayland wl-clipboard libgl1-mesa-dri fonts-cantarell procps
    pipewire wireplumber gstreamer1.0-pipewire gstreamer1.0-tools gstreamer1.0-plugins-good libglib2.0-bin
    at-spi2-core python3-pyatspi python3-dbusmock python3-gi gir1.2-gtk-4.0 qrencode poppler-utils libwebkitgtk-6.0-4
)
gnome=(gnome-shell gjs gnome-session-common xdg-desktop-portal-gnome gnome-control-center nautilus)
plasma=(
    kwin-wayland kwin-common plasma-workspace plasma-desktop plasma-integration breeze xdg-desktop-portal-kde qt6-wayland
    xvfb xdotool
)

# Runs scenarios.py in namespaces with no network, and with none of this machine's devices.
run_scenarios() {
    # shellcheck disable=SC2016
    unshare --mount --net --pid --fork --kill-child bash -ec '
        tests=$1 results=$2
        mount --bind "$0" "$0" && cd "$0"
        mkdir -p opt/{tests,results} sys/{fs/cgroup,block,bus,class,dev,devices}
        mount --bind -o ro "$tests" opt/tests
        mount --bind "$results" opt/results
        mount -t proc proc proc
        for folder in run tmp home/user; do mount -t tmpfs none "$folder"; done
        mount -t tmpfs -o mode=755 none dev
        for device in null zero full random urandom tty; do touch "dev/$device" && mount --bind "/dev/$device" "dev/$device"; done
        mkdir -m 1777 dev/shm && ln -s /proc/self/fd dev/fd
        ip link set lo up
        pivot_root . mnt && umount --lazy /mnt
        # The shell stays as the first process, to reap orphaned processes.
        env -i PATH=/usr/bin FOB_SCENARIO_TIMEOUT="${FOB_SCENARIO_TIMEOUT:-90}" python3 -B /opt/tests/Desktops/scenarios.py "${@:3}"
        exit' \
        "$root" "$tests" "$@"
}

failed=()
for desktop in "${desktops[@]}"; do
    echo "== $desktop"
    if [[ $desktop == guest ]]; then
        "$tests/Desktops/guest.sh" "$packages" "$work" || failed+=(guest)
        continue
    fi
    make_root "${desktop%-*}" "$work/roots/$desktop"
    if [[ $desktop == *-gnome ]]; then add "${common[@]}" "${gnome[@]}"; else add "${common[@]}" "${plasma[@]}"; fi
    inside dbus-uuidgen --ensure=/etc/machine-id
    [[ -z ${ROOT_ONLY-} ]] || continue
    add_fob "$packages" fob fob-desktop
    rm -rf "${work:?}/$desktop" && mkdir -m 777 "$work/$desktop"
    read -ra scenarios <<<"${SCENARIOS-}"
    run_scenarios "$work/$desktop" "${desktop#*-}" "${scenarios[@]}" || failed+=("$desktop")
done
((${#failed[@]} == 0)) || fail "scenarios failed on ${failed[*]}. Screenshots and logs are in $work."
