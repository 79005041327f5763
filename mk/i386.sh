#!/bin/sh
# i386.sh DIR 'LIBRARY...' 'HEADERS...'
# Unpacks the distribution's 32-bit packages under DIR/root: each LIBRARY with all that it needs, and
# each package of HEADERS alone. apt runs on state of its own, so the system is not changed and root
# is not needed.
set -eu

mkdir -p "$1/lists/partial" "$1/cache/archives/partial"
cd "$1"
here=$PWD
: >status

apt_get() {
    apt-get -qq -o APT::Architecture=i386 -o APT::Architectures=i386 -o Debug::NoLocking=1 \
        -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$here/lists" \
        -o Dir::State::status="$here/status" -o Dir::Cache="$here/cache" \
        -o Acquire::Languages=none "$@"
}

apt_get update
# shellcheck disable=SC2086 # one word for each package
apt_get install --yes --download-only --no-install-recommends $2
# shellcheck disable=SC2086
(cd cache/archives && apt_get download $3)
for package in cache/archives/*.deb; do
    dpkg -x "$package" root
done
rm -r lists cache status
