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

# Prints "PACKAGE PROOF..." for each package that the goals need and that is not there.
list_missing() {
    for goal; do
        grep -E "^([a-z]+,)*${goal}[, ]" "$(dirname "$0")/packages.txt" || true
    done | while read -r _ package proofs; do
        for proof in ${proofs% optional}; do
            is_present "$proof" && continue 2
        done
        echo "$package $proofs"
    done | sort -u
}

as_root() {
    set -- env DEBIAN_FRONTEND=noninteractive "$@"
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

action=$1
shift
missing=$(list_missing "$@")
[ "$action" = install ] || missing=$(echo "$missing" | sed '/ optional$/d')
[ -n "$missing" ] || exit 0

if [ "$action" = install ]; then
    as_root apt-get update
    # As a pattern, a name that this release lacks is passed over: its files may come with another.
    # Nothing stands in for an optional one, as Ubuntu's snap would for Chromium.
    patterns=$(echo "$missing" | sed -E -e 's/^([^ ]+) .* optional$/?exact-name(\1)!?virtual/' \
        -e 's/^([^ ]+) .*/?exact-name(\1)/' -e "s/^/?architecture($(dpkg --print-architecture))/")
    # shellcheck disable=SC2086 # one word for each package
    as_root apt-get install --yes --no-install-recommends $patterns
else
    echo "$missing" | while read -r package proof _; do
        echo "Missing ${proof#p?:}, from the package $package." >&2
    done
    echo "Put 'deps' before your make goal to install what is missing, as in 'make deps run'." >&2
    exit 1
fi
