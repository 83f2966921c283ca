#!/usr/bin/env bash
# Submits a count to PBS, as one MPI job. It saves before its time limit, and submits itself again.
#
#   jobs/pbs.sh [QSUB_OPTION...] -- SQMPI_ARGUMENT...
#   jobs/pbs.sh -l select=4:ncpus=64:mpiprocs=64 -l walltime=24:00:00 -- -n 27
#
# SQMPI, SQMPI_LAUNCHER, SQMPI_MODULES, the checkpoint and the result are as for count.sbatch. It
# prints the job's name. qsub passes no arguments, so the job is a line that calls this script back.
set -uo pipefail
# shellcheck source=jobs/common.sh
source "$(dirname -- "$0")/common.sh" || exit 2

submit() {
    local call=("$jobs/pbs.sh" --in-job "${options[@]}" -- "SQMPI=$sqmpi"
        "SQMPI_LAUNCHER=${SQMPI_LAUNCHER-}" "SQMPI_MODULES=${SQMPI_MODULES-}"
        ${SQMPI_MASTER_TIMEOUT:+"SQMPI_MASTER_TIMEOUT=$SQMPI_MASTER_TIMEOUT"} "${arguments[@]}")
    # A job starts with a fresh PATH, which may lack mpirun or qsub.
    qsub -N sqmpi -j oe -r y -S /bin/bash "${options[@]}" \
        <<<"cd ${PWD@Q} && PATH=${PATH@Q} exec bash ${call[*]@Q}"
}

requeue() { submit; }

# PBS gives no warning of the limit, so the run stops by itself: 2 minutes early, or half way.
seconds_to_run() {
    local limit pattern='Resource_List.walltime = ([0-9]+):([0-9]+):([0-9]+)'
    [[ $(qstat -f "$PBS_JOBID") =~ $pattern ]] || return
    limit=$((10#${BASH_REMATCH[1]} * 3600 + 10#${BASH_REMATCH[2]} * 60 + 10#${BASH_REMATCH[3]}))
    echo $((limit - SECONDS - (limit > 240 ? 120 : limit / 2)))
}

# The threads for each rank: a chunk's ompthreads, or else its ncpus shared among its mpiprocs; of
# several kinds of chunk, the least. NCPUS alone will not do, since by default it is all of ncpus.
threads_per_rank() {
    local chunk chunks=() cpus ranks threads least=''
    [[ ! ${options[*]} =~ select=([^,\ ]+) ]] || IFS=+ read -ra chunks <<<"${BASH_REMATCH[1]}"
    # With no select, the node file has a line for each rank.
    [ ${#chunks[@]} -gt 0 ] ||
        chunks=("ncpus=${NCPUS:-1}:mpiprocs=$(grep -cxF -- "$(head -n 1 "$PBS_NODEFILE")" "$PBS_NODEFILE")")
    for chunk in "${chunks[@]}"; do
        cpus=${NCPUS:-1} ranks=1
        [[ ! $chunk =~ ncpus=([1-9][0-9]*) ]] || cpus=${BASH_REMATCH[1]}
        [[ ! $chunk =~ mpiprocs=([1-9][0-9]*) ]] || ranks=${BASH_REMATCH[1]}
        threads=$((cpus > ranks ? cpus / ranks : 1))
        [[ ! $chunk =~ ompthreads=([1-9][0-9]*) ]] || threads=${BASH_REMATCH[1]}
        [[ $least && $least -le $threads ]] || least=$threads
    done
    echo "$least"
}

run_job() {
    local seconds own=("${lock_patience[@]}" --threads "$(threads_per_rank)")
    if [ -n "${SQMPI_LAUNCHER-}" ]; then
        read -ra launcher <<<"$SQMPI_LAUNCHER"
    else
        use_mpirun "$(wc -l <"$PBS_NODEFILE")"
        launcher+=(-machinefile "$PBS_NODEFILE")
    fi
    if seconds=$(seconds_to_run); then
        own+=(--max-time "$((seconds > 0 ? seconds : 1))s")
    else
        echo "qstat gives no walltime, so this job cannot stop in time to submit another." >&2
    fi
    run_and_judge "$checkpoint" "${own[@]}" --checkpoint "$checkpoint" \
        -o "${checkpoint%.ckpt.gz}.result" "${arguments[@]}"
}

action=submit options=()
[ "${1-}" != --in-job ] || { action=run_job && shift; }
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    options+=("$1")
    shift
done
[ $# -gt 1 ] ||
    refuse "The arguments for sqmpi are missing. Usage: $0 [QSUB_OPTION...] -- SQMPI_ARGUMENT..."
prepare "${@:2}"
checkpoint=$(checkpoint_of "${arguments[@]}") || exit
if [ "$action" = submit ]; then submit; else run_job; fi
