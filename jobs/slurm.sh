# shellcheck shell=bash
# Sourced by the Slurm scripts, which pass it their arguments for `prepare`.
#
# Slurm keeps a copy of a submitted script, so after an upgrade the queued jobs of an older release
# source this file. They rely on `sqmpi`, sqmpi_alone, checkpoint_of and run_or_requeue.

# shellcheck source=jobs/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh" || exit 2
prepare "$@"

sqmpi_alone() { "$sqmpi" "$@"; }

requeue() {
    scontrol requeue "${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}"
}

# run_or_requeue CHECKPOINT [LAUNCHER...] "$sqmpi" SQMPI_ARGUMENT...
run_or_requeue() {
    local checkpoint=$1 launcher=()
    shift
    while [ "$1" != "$sqmpi" ]; do
        launcher+=("$1")
        shift
    done
    shift
    [ "${SLURM_RESTART_COUNT:-0}" -eq 0 ] || set -- "${lock_patience[@]}" "$@"
    run_and_judge "$checkpoint" "$@"
}
