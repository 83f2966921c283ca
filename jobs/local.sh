#!/usr/bin/env bash
# Installs what is missing, builds sqmpi, and runs it under mpirun on this machine.
#
#   jobs/local.sh                     counts 18 superqueens
#   RANKS=4 jobs/local.sh -n 20       any arguments go to sqmpi; the default is a rank a core
set -euo pipefail
# shellcheck source=jobs/setup.sh
source "$(dirname "$0")/setup.sh"

install_missing program
# shellcheck disable=SC2119 # it takes no option here
build_sqmpi
local_launcher
[ $# -gt 0 ] || set -- -n 18
exec "${launch[@]}" "$build/src/sqmpi" "$@"
