# shellcheck shell=bash
# Sourced by the job scripts of every scheduler: finds the program, runs it, and judges the run.

jobs=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")" && pwd)

# `classes` keeps its symmetric search in a checkpoint with one of these added to the name.
search_suffixes=(-symmetric -quarter-turn -shifts)

refuse() {
    printf '%s\n' "$*" >&2
    exit 2
}

# A job that is submitted from a job step inherits that step's variables, which mislead MPI.
# shellcheck disable=SC2034 # for slurm.sh
submitted_from_step=${SLURM_STEP_NUM_TASKS-}${SLURM_STEP_ID-}${SLURM_PTY_PORT-}
for name in "${!PMI_@}" "${!PMIX_@}" "${!SLURM_STEP_@}" "${!SLURM_PTY_@}" \
    "${!SLURM_CPU_BIND@}"; do
    case $name in
    PMI_FD | PMI_JOBID | PMI_RANK | PMI_SIZE | PMIX_NAMESPACE | PMIX_RANK | PMIX_SERVER_* | SLURM_*)
        unset "$name"
        ;;
    esac
done

# `module` is a function of login shells, which a job's shell may not have inherited.
load_modules() {
    local modules file
    read -ra modules <<<"${SQMPI_MODULES-}"
    [ ${#modules[@]} -gt 0 ] || return 0
    local - # a site's scripts read variables that are not set
    set +u
    for file in "${MODULESHOME:-/usr/share/Modules}/init/bash" /etc/profile.d/*{lmod,modules}*.sh; do
        # shellcheck source=/dev/null
        command -v module >/dev/null || [ ! -r "$file" ] || source "$file"
    done
    command -v module >/dev/null ||
        refuse "Cannot load ${modules[*]}: there is no \`module\` command. Export MODULESHOME," \
            "or load the modules before submitting and leave out SQMPI_MODULES."
    module load "${modules[@]}" || refuse "Cannot load the modules ${modules[*]}."
}

# Sets `sqmpi` to a path that holds in any folder.
find_program() {
    local candidate candidates=("$jobs/../build/src/sqmpi" "$jobs/../../../bin/sqmpi" sqmpi)
    [ -z "${SQMPI-}" ] || candidates=("$SQMPI" "${SLURM_SUBMIT_DIR:-.}/$SQMPI")
    for candidate in "${candidates[@]}"; do
        sqmpi=$(type -P -- "$candidate") || continue
        [[ $sqmpi == /* ]] || sqmpi=$PWD/$sqmpi
        return
    done
    refuse "Cannot find the sqmpi program${SQMPI:+ at $SQMPI}: build it, or set SQMPI to its path."
}

# prepare [SQMPI_NAME=VALUE...] SQMPI_ARGUMENT...: sets `sqmpi`, and `arguments` to the latter.
# Settings may come as arguments, since a scheduler may drop the environment.
prepare() {
    while [[ ${1-} =~ ^SQMPI(_JOBS|_LAUNCHER|_MASTER_TIMEOUT|_MODULES)?= ]]; do
        export "${1?}"
        shift
    done
    # shellcheck disable=SC2034 # for the script that sources this
    arguments=("$@")
    load_modules
    find_program
}

# ask KEY SQMPI_ARGUMENT...: something about a run, without running it.
ask() { "$sqmpi" "${@:2}" --dry-run --show "$1" -q -o /dev/null </dev/null; }

# built_with KEY: something about the program's MPI.
built_with() { "$sqmpi" --version --show "$1"; }

# checkpoint_of SQMPI_ARGUMENT...: it also refuses bad arguments, before any rank is started.
checkpoint_of() {
    local name code
    name=$(ask checkpoint "$@")
    code=$?
    [[ $code != 0 || -z $name || $name == *$'\n'* ]] || { printf '%s\n' "$name" && return; }
    echo "Not starting: a job needs one problem, not a range, and a checkpoint to save it in." >&2
    return $((code ? code : 2))
}

# use_mpirun RANKS: sets `launcher` to the mpirun of the program's MPI.
use_mpirun() {
    launcher=("$(built_with mpirun)" -np "$1")
    [ "$(built_with mpi)" != "Open MPI" ] || launcher+=(--map-by node --bind-to none)
    [ "$(built_with ulfm)" != true ] || launcher+=(--with-ft ulfm)
}

# warn_launcher PID: sends it USR1. A launcher that is a shell script, as Intel's mpirun is, would die
# of that and leave its ranks running, so the signal goes to what the script has started instead.
warn_launcher() {
    local child children=()
    [[ ! $(readlink "/proc/$1/exe") =~ /(ba|da|k|z)?sh$ ]] ||
        read -ra children <"/proc/$1/task/$1/children"
    [ ${#children[@]} -gt 0 ] || kill -USR1 "$1"
    for child in "${children[@]}"; do warn_launcher "$child"; done
} 2>/dev/null

# Runs a command until it ends. USR1 or TERM makes it save and stop, and TERM sets `terminated`.
supervise() {
    local child
    # In the background, since bash runs no trap while it waits for a foreground command.
    "$@" </dev/null &
    child=$!
    trap 'warn_launcher "$child"' USR1
    trap 'terminated=yes; warn_launcher "$child"' TERM
    while kill -0 "$child" 2>/dev/null; do wait "$child"; done
    wait "$child"
}

plans_differ() { [[ $("$sqmpi" status --show plans_agree -- "$@" 2>/dev/null) == false ]]; }

# withdraw_results CHECKPOINT: a plan that finished earlier has left its result beside its checkpoint.
# If this one differs from it, that is no answer either, so it is renamed.
withdraw_results() {
    local result suffix other own=${1%.ckpt.gz}
    for result in "$own.result" "${own%-verified}.result" "$(dirname -- "$1")"/sqmpi-*.result \
        sqmpi-*.result; do
        for suffix in '' "${search_suffixes[@]}"; do
            other=${result%.result}$suffix.ckpt.gz
            [ -e "$result" ] || continue
            plans_differ "$other" || plans_differ "$own$suffix${1#"$own"}" "$other" || continue
            echo "The plans differ, so $result is renamed to $result.withdrawn." >&2
            mv -f -- "$result" "$result.withdrawn"
        done
    done
}

# withdraw_on_disagreement CHECKPOINT COMMAND...: runs the command, and passes on its exit code.
withdraw_on_disagreement() {
    "${@:2}"
    local code=$?
    [ "$code" -ne 1 ] || withdraw_results "$1"
    return "$code"
}

# run_and_judge CHECKPOINT SQMPI_ARGUMENT...: runs the program under `launcher`.
# It calls `requeue` if the run was stopped, or lost a rank or node, and has made progress; so a job
# that cannot work ends. A launcher may hide the exit code, so the checkpoint has the last word.
run_and_judge() {
    local checkpoint=$1 before left code terminated=''
    shift
    before=$(ask units_left "$@") || return
    supervise "${launcher[@]}" "$sqmpi" "$@"
    code=$?
    left=$(ask units_left "$@") || return

    # This is asked even after success, since another plan may have finished at the same moment.
    if "$sqmpi" status -- "$checkpoint" >/dev/null 2>&1; [ $? -eq 1 ]; then
        echo "Not requeueing: \`sqmpi status\` finds a wrong count in $checkpoint, or in" \
            "another plan beside it." >&2
        withdraw_results "$checkpoint"
        return 1
    elif [ "$left" = 0 ] && [ "$code" -eq 0 ]; then
        return 0
    elif [ "$left" = 0 ]; then
        # Rank 0 may have died before it wrote the result, and 1 may be any launcher's failure.
        echo "Every unit is saved in $checkpoint, so it is read again for the result." >&2
        withdraw_on_disagreement "$checkpoint" "$sqmpi" "$@" </dev/null
        return
    elif [ -n "$terminated" ]; then
        # Cancelled or preempted. A scheduler requeues a preempted job by itself.
        echo "Ended by the scheduler, with $left units left in $checkpoint." >&2
    elif [[ $code =~ ^(2|71|74)$ ]]; then
        echo "Not requeueing: sqmpi failed with exit code $code." >&2
    elif [ "$left" -ge "$before" ]; then
        echo "Not requeueing: this run made no progress (exit code $code)." >&2
    else
        echo "Requeueing, with $left units left in $checkpoint." >&2
        requeue || echo "That was refused. Submit the same command again: it resumes." >&2
    fi
    return $((code ? code : 75))
}

# How long a job that runs again waits for its checkpoint: a dead node's lock may last for minutes.
# shellcheck disable=SC2034 # for the script that sources this
lock_patience=(--wait-for-lock 15m)
