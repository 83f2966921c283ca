#!/usr/bin/env bash
# Merges an array's shards. array.sh submits it with: JOBS_FOLDER CHECKPOINT SQMPI_ARGUMENT...
#
#SBATCH --job-name=sqmpi-merge
#SBATCH --ntasks=1
#SBATCH --output=sqmpi-job-%j.out
#SBATCH --open-mode=append
set -uo pipefail
shopt -s nullglob
# shellcheck source=jobs/slurm.sh
source "$1/slurm.sh" || exit 2

checkpoint=$2 stem=${2%.ckpt.gz}
shift 2
# Only `classes` has a second set of checkpoints.
symmetric=("$stem"-shards/*-symmetric.ckpt.gz)
sqmpi_alone merge -o "$checkpoint" -- "$stem"-shards/*[0-9].ckpt.gz >/dev/null || exit
if [ ${#symmetric[@]} -gt 0 ]; then
    sqmpi_alone merge -o "$stem-symmetric${checkpoint#"$stem"}" -- "${symmetric[@]}" >/dev/null || exit
fi
# The finished checkpoint prints the result in the form that was asked for.
sqmpi_alone -o "$stem.result" --checkpoint "$checkpoint" "$@"
