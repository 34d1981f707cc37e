#!/bin/sh
# Installs the system packages that are missing, on Debian and Ubuntu. Elsewhere it lists them.
# Usage: system-packages.sh run|dev|ports|bench
set -eu

python=${PYTHON:-python3}
packages="libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libx11-6 libasound2-plugins"
if [ "$1" = dev ]; then
    packages="$packages binutils ffmpeg git glslang-tools libegl-dev libgl-dev libxfixes3"
    packages="$packages openbox x11-utils xdotool xvfb zpaq"
    packages="$packages jackd2 libportaudio2 pulseaudio pulseaudio-utils"
elif [ "$1" = ports ]; then
    packages="$packages mesa-vulkan-drivers weston wine wine64"
    packages="$packages libwayland-cursor0 libwayland-egl1 libxkbcommon0"
elif [ "$1" = bench ]; then
    packages="$packages libvulkan1 mesa-vulkan-drivers"
fi
"$python" -c 'import ensurepip' 2>/dev/null || packages="$packages python3-venv"

if command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; then
    missing=""
    for package in $packages; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    if [ -n "$missing" ]; then
        echo "Installing:$missing" >&2
        sudo=""
        [ "$(id -u)" = 0 ] || sudo=sudo
        # One stale third-party list fails the update, but not the install that follows.
        $sudo apt-get update -qq || true
        # shellcheck disable=SC2086
        $sudo env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -y --no-install-recommends $missing >/dev/null
    fi
else
    echo "This is not Debian or Ubuntu. Make sure that you have what these packages hold:" >&2
    echo "  $packages" >&2
fi

"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
    echo "The tools need Python 3.11 or later. Name one: make PYTHON=python3.11 ..." >&2
    exit 1
}
