#!/usr/bin/env bash
# One shard of an array. array.sh submits it with: JOBS_FOLDER CHECKPOINT SHARDS SQMPI_ARGUMENT...
#
#SBATCH --job-name=sqmpi-shard
#SBATCH --ntasks=1
#SBATCH --output=sqmpi-job-%A-%a.out
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
set -uo pipefail
# shellcheck source=jobs/slurm.sh
source "$1/slurm.sh" || exit 2

checkpoint=${2%.ckpt.gz}-shards/$SLURM_ARRAY_TASK_ID-of-$3.ckpt.gz
shard=$SLURM_ARRAY_TASK_ID/$3
shift 3
run_or_requeue "$checkpoint" env -u SLURM_STEP_NUM_TASKS "$sqmpi" \
    --threads "${SLURM_CPUS_ON_NODE:-1}" "$@" --checkpoint "$checkpoint" --shard "$shard" -o /dev/null
