#!/usr/bin/env bash
# Installs what is missing, builds sqmpi, and runs its tests. Arguments go to `meson test`.
set -euo pipefail
# shellcheck source=jobs/setup.sh
source "$(dirname "$0")/setup.sh"

install_missing tests
build_sqmpi -Dtests=enabled
exec meson test -C "$build" --print-errorlogs "$@"
