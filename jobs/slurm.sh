# shellcheck shell=bash
# Sourced by the Slurm scripts, which pass it their arguments for `prepare`.
#
# Slurm keeps a copy of a submitted script, so after an upgrade the queued jobs of an older release
# source this file. They rely on `sqmpi`, sqmpi_alone, checkpoint_of and run_or_requeue.

# shellcheck source=jobs/common.sh
source "$(dirname -- "${BASH_SOURCE[0]}")/common.sh" || exit 2
prepare "$@"

# sbatch leaves a submitting step's numbers of tasks and CPUs in place unless it was given its own, so
# such a job asks Slurm what it has. One task on each node is what a job gets that asked for no number.
forget_submitters_tasks() {
    local job
    job=$(scontrol show job "$SLURM_JOB_ID") || return 0
    unset SLURM_NTASKS SLURM_NPROCS SLURM_NTASKS_PER_NODE SLURM_CPUS_PER_TASK SLURM_TRES_PER_TASK
    if [[ $job =~ NumTasks=([0-9]+) ]] && ((BASH_REMATCH[1] != ${SLURM_JOB_NUM_NODES:-1})); then
        export SLURM_NTASKS=${BASH_REMATCH[1]}
    fi
    [[ ! $job =~ NtasksPerN:B:S:C=([1-9][0-9]*) ]] || export SLURM_NTASKS_PER_NODE=${BASH_REMATCH[1]}
    if [[ $job =~ CPUs/Task=([0-9]+) ]] && ((BASH_REMATCH[1] > 1)); then
        export SLURM_CPUS_PER_TASK=${BASH_REMATCH[1]}
    fi
}
# array.sh sources this too, and may be run in the step itself. It has no batch script.
[[ -z $submitted_from_step || $0 != */slurm_script ]] || forget_submitters_tasks

# Prints the PMI library that Intel MPI needs under srun. It fails if there is none.
pmi_library() {
    local prefix file
    [ -z "${I_MPI_PMI_LIBRARY-}" ] || { printf '%s\n' "$I_MPI_PMI_LIBRARY" && return; }
    prefix=$(dirname -- "$(type -P srun)")/..
    for file in "$prefix"/lib{64,,/*-linux-gnu}{,/slurm}/libpmi2.so{,.0}; do
        [ ! -e "$file" ] || { printf '%s\n' "$file" && return; }
    done
    return 1
}

# Sets the variables that srun needs, which would harm any other launcher.
prepare_launcher() {
    local library
    # mpirun starts one daemon on each node by srun, and this would hold all its ranks to so many CPUs.
    unset SRUN_CPUS_PER_TASK
    [[ ${launcher[0]-} =~ (^|/)srun$ ]] || return 0
    # Slurm 22.05 and 23.02 do not pass --cpus-per-task on from sbatch to srun.
    [ -z "${SLURM_CPUS_PER_TASK-}" ] || export SRUN_CPUS_PER_TASK=$SLURM_CPUS_PER_TASK
    if [ "$(built_with mpi)" = "Intel MPI" ] && library=$(pmi_library); then
        export I_MPI_PMI_LIBRARY=$library
    fi
}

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
    prepare_launcher
    [ "${SLURM_RESTART_COUNT:-0}" -eq 0 ] || set -- "${lock_patience[@]}" "$@"
    run_and_judge "$checkpoint" "$@"
}
