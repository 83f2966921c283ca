#!/usr/bin/env bash
# One shard of an array. array.sh submits it with: JOBS_FOLDER CHECKPOINT SHARDS ARGUMENT...
#
#SBATCH --job-name=sqmpi-shard
#SBATCH --ntasks=1
#SBATCH --output=sqmpi-job-%A-%a.out
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
set -uo pipefail
# shellcheck source=jobs/slurm.sh
source "$1/slurm.sh" "${@:4}" || exit 2

checkpoint=${2%.ckpt.gz}-shards/$SLURM_ARRAY_TASK_ID-of-$3.ckpt.gz
run_or_requeue "$checkpoint" "$sqmpi" "${arguments[@]}" \
    --checkpoint "$checkpoint" --shard "$SLURM_ARRAY_TASK_ID/$3" -o /dev/null
