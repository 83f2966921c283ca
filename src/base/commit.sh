#!/bin/sh
# Prints the commit of this source tree. With --record, writes it into the tarball that
# `meson dist` is making, which has no git history to ask.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
if [ -e "$root/.git" ] && commit=$(git -C "$root" rev-parse --short=12 HEAD 2>/dev/null); then
    if [ "${1-}" = --record ]; then
        echo "$commit" >"$MESON_DIST_ROOT/.commit"
    elif git -C "$root" diff --quiet HEAD -- src include meson.build; then
        echo "$commit"
    else
        echo "$commit-dirty"
    fi
else
    cat "$root/.commit" 2>/dev/null || echo unknown
fi
