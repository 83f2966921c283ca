# shellcheck shell=bash
# Sourced by the scripts that build sqmpi: installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SQMPI_BUILD:-$root/build}

has() { command -v "$1" >/dev/null; }
# nproc would obey these two variables, which are meant for other programs.
cores() { env -u OMP_NUM_THREADS -u OMP_THREAD_LIMIT nproc; }
has_header() { $1 -fsyntax-only -include "$2" -x c /dev/null 2>/dev/null; }

# By our own compiler, as in the build: the one that mpicc names may not be installed.
has_mpi_header() {
    local shown
    shown=$("${MPICC:-mpicc}" -show 2>/dev/null) || return
    # shellcheck disable=SC2086 # CC may be several words
    xargs printf '%s\n' <<<"$shown" | grep '^-I.' |
        xargs -d '\n' ${CC:-cc} -fsyntax-only -include mpi.h -x c /dev/null 2>/dev/null
}

# apt_install PACKAGE...
apt_install() {
    [ $# -gt 0 ] || return 0
    local as_root=()
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    echo "Installing $*" >&2
    if has apt-get && { [ "$(id -u)" -eq 0 ] || has sudo; }; then
        # One unreachable source fails the update, though the others may have all that we need.
        "${as_root[@]}" apt-get update -qq >&2 || true
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "$@" >&2 </dev/null && return 0
    fi
    cat >&2 <<TEXT
Cannot install these here, since that takes apt-get, and root or sudo:
    $*
Those are Debian's names. Ask your administrator for them, or load your site's modules
(see \`module avail\`), and run this again.
TEXT
    return 1
}

# install_missing program|tests: looks for the tools and not the packages, which modules do not have.
install_missing() {
    local missing=()
    has_header "${CC:-cc}" stdio.h || missing+=(gcc libc6-dev)
    has meson || missing+=(meson)
    has ninja || missing+=(ninja-build)
    has pkg-config || missing+=(pkg-config)
    has_header "${MPICC:-mpicc}" mpi.h || has_mpi_header || missing+=(libopenmpi-dev)
    has mpirun || [ -n "${MPICC-}" ] || missing+=(openmpi-bin)
    has_header "${CC:-cc}" zlib.h || missing+=(zlib1g-dev)
    if [ "$1" = tests ]; then
        pkg-config --exists check 2>/dev/null || missing+=(check)
        has python3 || missing+=(python3)
        has git || missing+=(git)
    fi
    apt_install "${missing[@]}"
}

# build_sqmpi [MESON_OPTION...]
build_sqmpi() {
    local log
    if [ ! -e "$build/build.ninja" ]; then
        echo "Building sqmpi in $build" >&2
        log=$(meson setup "$build" "$root" "$@" 2>&1)
    elif [ $# -gt 0 ]; then
        log=$(meson setup --reconfigure "$build" "$root" "$@" 2>&1)
    fi && log=$(ninja -C "$build" 2>&1) && return 0
    echo "$log" >&2
    return 1
}

# Sets `launch` to an mpirun command of the built program's MPI, for this machine alone, with RANKS
# ranks. It asks for no ULFM, under which mpirun exits 0 if every rank is killed.
local_launcher() {
    launch=("$(built_with mpirun)" -np "${RANKS:-$(cores)}")
    [ "$(built_with mpi)" = "Open MPI" ] || return 0
    # nproc counts hardware threads, and Open MPI counts cores.
    launch+=(--oversubscribe --mca pml ob1 --mca btl "self,vader")
    # Open MPI 5 refuses to keep its launcher to the loopback, if the host has another interface.
    [[ $("${launch[0]}" --version 2>&1) != *") "[1-4].* ]] || launch+=(--mca oob_tcp_if_include lo)
    [ "$(id -u)" -ne 0 ] || launch+=(--allow-run-as-root)
    # Open MPI insists on finding an ssh, though one machine has no use for it.
    has ssh || launch+=(--mca plm_rsh_agent false)
}

built_with() { "$build/src/sqmpi" --version --show "$1"; }
