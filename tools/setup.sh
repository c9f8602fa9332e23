#!/usr/bin/env bash
# Installs those of the Debian packages named that are missing. Usage: setup.sh PACKAGE...
set -euo pipefail

if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "There is no apt here, so nothing is installed. Make sure that you have what these"
    echo "Debian packages hold: $*"
    exit 0
fi

missing=()
for package in "$@"; do
    status=$(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null || true)
    # Any gnuplot will do, and its packages exclude one another.
    if [[ " $status" != *" installed "* ]] &&
        ! { [[ $package == gnuplot-nox ]] && command -v gnuplot >/dev/null; }; then
        missing+=("$package")
    fi
done
if ((${#missing[@]} == 0)); then
    exit 0
fi

echo "Installing with apt-get: ${missing[*]}"
as_root=()
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "That needs root, and there is no sudo. As root: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root=(sudo)
fi
# One source that cannot be reached fails the update, and need not stop the rest.
"${as_root[@]}" apt-get update -qq || true
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq -o DPkg::Lock::Timeout=120 --no-install-recommends "${missing[@]}" >/dev/null
