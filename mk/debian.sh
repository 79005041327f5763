#!/bin/sh
# debian.sh RELEASE [CORPUS]
# Runs the README's two commands on a copy of this folder, in a fresh root of that release of Debian.
# The root is made in $TMPDIR or /var/tmp, takes about 4 GB, and is removed afterwards.
set -eu
release=$1 corpus=${2:-}

if [ "$(id -u)" -ne 0 ]; then
    exec sudo --preserve-env=TMPDIR,WERROR "$0" "$@"
fi

root=$(mktemp -d "${TMPDIR:-/var/tmp}/tileboot-$release-XXXXXX")
trap 'rm -rf --one-file-system "$root"' EXIT
trap 'exit 1' HUP INT TERM
chmod 755 "$root"

# The root is thrown away, so nothing in it need reach the disk.
mkdir -p "$root/etc/dpkg/dpkg.cfg.d"
echo force-unsafe-io >"$root/etc/dpkg/dpkg.cfg.d/unsafe-io"

# It trusts the same authorities as this system does, for a network that has a proxy.
mkdir -p "$root/usr/local/share"
[ ! -d /usr/local/share/ca-certificates ] ||
    cp -RL /usr/local/share/ca-certificates "$root/usr/local/share"

echo "Making a root of Debian $release..."
unshare --mount /usr/sbin/debootstrap --variant=minbase --include=make "$release" "$root" >/dev/null
cp /etc/hosts "$root/etc"

mkdir "$root/checkout"
tar -c --exclude=./build --exclude=./.git --exclude=__pycache__ . | tar -x -C "$root/checkout"
[ -z "$corpus" ] || cp -RL "$corpus" "$root/corpus"

# With no display, `make run` saves a picture of the demo and ends. The mounts and any process that
# is left over end with the namespaces.
# shellcheck disable=SC2016 # the inner shell expands them
unshare --mount --pid --fork --kill-child --mount-proc="$root/proc" sh -ec '
    mount --rbind /dev "$0/dev"
    mount --rbind /sys "$0/sys"
    exec chroot "$0" "$@"' "$root" \
    env -i -C /checkout PATH=/usr/sbin:/usr/bin HOME=/root LANG=C.UTF-8 WERROR="${WERROR:-}" \
    CORPUS="${corpus:+/corpus}" sh -ec 'make deps run; make deps test'
