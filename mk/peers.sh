#!/bin/sh
# peers.sh DIR: unpacks Debian's 32-bit Allegro and SDL, and all they need, under DIR/root.
# apt runs on state of its own, so the system is not changed and root is not needed.
set -eu

mkdir -p "$1/lists/partial" "$1/cache/archives/partial"
cd "$1"
here=$PWD
: >status

apt_get() {
    apt-get -qq -o APT::Architecture=i386 -o APT::Architectures=i386 -o Debug::NoLocking=1 \
        -o APT::Sandbox::User="$(id -un)" -o Dir::State::Lists="$here/lists" \
        -o Dir::State::status="$here/status" -o Dir::Cache="$here/cache" "$@"
}

apt_get update
apt_get install --yes --download-only --no-install-recommends liballegro4.4 libsdl2-2.0-0
(cd cache/archives && apt_get download liballegro4-dev libsdl2-dev)
for package in cache/archives/*.deb; do
    dpkg -x "$package" root
done
rm -r lists cache status
