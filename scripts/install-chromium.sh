#!/usr/bin/env bash
# Installs Debian's Chromium and Firefox, and the libraries of their software GPUs, where they are missing.
set -euo pipefail

missing=()
for package in chromium libvulkan1 firefox-esr libegl1 libgl1 libgles2 libgl1-mesa-dri; do
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
((${#missing[@]} > 0)) || exit 0

if ! command -v apt-get >/dev/null; then
  echo "There is no apt-get here. Install these by hand: ${missing[*]}." >&2
  exit 1
fi
as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
