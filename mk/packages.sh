#!/bin/sh
# packages.sh check GOAL...     names what the goals lack, and fails if there is anything
# packages.sh install GOAL...   installs it
set -eu

is_present() {
    case $1 in
    /*) test -e "$1" ;;
    pc:*) pkg-config --exists "${1#pc:}" ;;
    py:*) test -d "/usr/lib/python3/dist-packages/${1#py:}" ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# Prints "PACKAGE PROOF" for each package that the goals need and that is not there.
list_missing() {
    for goal; do
        grep -E "^([a-z]+,)*${goal}[, ]" "$(dirname "$0")/packages.txt" || true
    done | while read -r _ package proofs; do
        for proof in $proofs; do
            is_present "$proof" && continue 2
        done
        echo "$package ${proofs%% *}"
    done | sort -u
}

apt_get() {
    set -- env DEBIAN_FRONTEND=noninteractive apt-get "$@"
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

action=$1
shift
missing=$(list_missing "$@")
[ -n "$missing" ] || exit 0

if [ "$action" = install ]; then
    apt_get update
    # As a pattern, a name that this release lacks is passed over: its files may come with another.
    pattern="?exact-name(\\1)?architecture($(dpkg --print-architecture))"
    # shellcheck disable=SC2046 # one word for each package
    apt_get install --yes --no-install-recommends $(echo "$missing" | sed -E "s/^(\S+).*/$pattern/")
else
    echo "$missing" | while read -r package proof; do
        echo "Missing ${proof#p?:}, from the package $package." >&2
    done
    echo "Put 'deps' before your make goal to install what is missing, as in 'make deps run'." >&2
    exit 1
fi
