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

usage() {
    echo "$1 Usage: $0 SHARDS [SBATCH_OPTION...] -- SQMPI_ARGUMENT..." >&2
    exit 2
}

[[ ${1-} =~ ^0*([1-9][0-9]{0,6})(%[1-9][0-9]*)?$ ]] || usage "SHARDS must be 1 to 9999999."
shards=${BASH_REMATCH[1]} at_a_time=${BASH_REMATCH[2]}
shift
options=() folder=.
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    case $1 in
    --chdir | -D) folder=${2-} && shift ;;
    --chdir=*) folder=${1#*=} ;;
    -D*) folder=${1#-D} ;;
    *) options+=("$1") ;;
    esac
    shift
done
[ $# -gt 1 ] || usage "The arguments for sqmpi are missing."
shift

# shellcheck source=jobs/slurm.sh
source "$(dirname -- "$0")/slurm.sh" "$@" || exit 2
# The checkpoints belong where the jobs will run.
cd -- "$folder" || exit 2
if [[ $(scontrol show config 2>/dev/null) =~ MaxArraySize\ *=\ *([0-9]+) ]] &&
    [ "$shards" -gt "${BASH_REMATCH[1]}" ]; then
    refuse "This site's MaxArraySize allows at most ${BASH_REMATCH[1]} shards, not $shards." \
        "Use fewer: each requeues itself until it is done."
fi
checkpoint=$(checkpoint_of "${arguments[@]}" --shard 0/1) || exit
stem=${checkpoint%.ckpt.gz}
mkdir -p -- "$stem-shards" || exit 74

# As arguments, these reach the jobs even with --export=NONE.
set -- "SQMPI=$sqmpi" "SQMPI_MODULES=${SQMPI_MODULES-}" "${arguments[@]}"
array=$(sbatch --parsable "${options[@]}" --array="0-$((shards - 1))$at_a_time" \
    "$jobs/shard.sbatch" "$jobs" "$checkpoint" "$shards" "$@") || exit
array=${array%%;*}
merger=("$jobs/merge.sbatch" "$jobs" "$checkpoint" "$@")
if ! merge=$(sbatch --parsable "${options[@]}" --cpus-per-task=1 --dependency="afterany:$array" \
    "${merger[@]}"); then
    echo "Submitted $shards shards as job $array, but their merge was refused." \
        "When they have ended, run: cd ${PWD@Q} && bash ${merger[*]@Q}" >&2
    exit 75
fi
[ "$folder" = . ] || [[ $stem == /* ]] || stem=$PWD/$stem
watched=$stem-shards
echo "Submitted $shards shards as job $array, and their merge as job ${merge%%;*}." \
    "The result will be in $stem.result. To watch, run: sqmpi status ${watched@Q}" >&2
echo "${merge%%;*}"
