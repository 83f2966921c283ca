#!/usr/bin/env bash
# Submits a count as a job array of shards, and a job that merges them when they have all ended.
#
#   jobs/array.sh SHARDS [SBATCH_OPTION...] -- SQMPI_ARGUMENT...
#   jobs/array.sh 500 --cpus-per-task=16 --time=4:00:00 -- -n 27
#
# SHARDS may be 500%50, to run 50 at a time. Each shard uses one node and no MPI, and requeues
# itself at its time limit. The same command resumes an array that was cancelled or left gaps.
# SQMPI and SQMPI_MODULES are as for count.sbatch. It prints the merge job's number.
set -uo pipefail
# shellcheck source=jobs/slurm.sh
source "$(dirname "$0")/slurm.sh" || exit 2

usage() {
    echo "$1 Usage: $0 SHARDS [SBATCH_OPTION...] -- SQMPI_ARGUMENT..." >&2
    exit 2
}

[[ ${1-} =~ ^0*([1-9][0-9]{0,6})(%[1-9][0-9]*)?$ ]] || usage "SHARDS must be 1 to 9999999."
shards=${BASH_REMATCH[1]} at_a_time=${BASH_REMATCH[2]}
shift
options=()
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    options+=("$1")
    shift
done
[ $# -gt 1 ] || usage "The arguments for sqmpi are missing."
shift

checkpoint=$(checkpoint_of "$@") || exit
mkdir -p -- "${checkpoint%.ckpt.gz}-shards" || exit 74
jobs=$(cd "$jobs" && pwd)
array=$(sbatch --parsable "${options[@]}" --array="0-$((shards - 1))$at_a_time" \
    "$jobs/shard.sbatch" "$jobs" "$checkpoint" "$shards" "$@") || exit
merge=$(sbatch --parsable "${options[@]}" --cpus-per-task=1 --dependency="afterany:${array%%;*}" \
    "$jobs/merge.sbatch" "$jobs" "$checkpoint" "$@") || exit
echo "Submitted $shards shards as job ${array%%;*}, and their merge as job ${merge%%;*}." \
    "The result will be in ${checkpoint%.ckpt.gz}.result." >&2
echo "${merge%%;*}"
