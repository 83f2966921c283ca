#!/usr/bin/env bash
# One MPI job that counts until it is done. It saves before its time limit, and requeues itself.
#
#   sbatch --ntasks=256 --time=24:00:00 jobs/count.sbatch -n 27
#
# The arguments go to sqmpi. The environment may set:
#   SQMPI             the program (default: the one built beside this script, or sqmpi on PATH)
#   SQMPI_LAUNCHER    such as "srun --mpi=pmix" or "mpirun" (default: srun if it has PMIx)
#   SQMPI_JOBS        this folder, if the script is submitted from a copy elsewhere
#   SQMPI_MODULES     modules to load, such as "gcc openmpi"
#
# The checkpoint has sqmpi's usual name, so submitting the same command again resumes it. The result
# goes beside it, as sqmpi-superqueen-27.result, unless -o says otherwise.
#
#SBATCH --job-name=sqmpi
#SBATCH --output=sqmpi-job-%j.out
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
set -uo pipefail

# Slurm runs a copy of this script, so ask it where the original is.
script=$(scontrol show job "$SLURM_JOB_ID" | sed -n 's/^ *Command=\(.*\.sbatch\).*/\1/p' | head -n 1)
# shellcheck source=jobs/slurm.sh
source "${SQMPI_JOBS:-$(dirname "$script")}/slurm.sh" || exit 2

if [ -n "${SQMPI_LAUNCHER-}" ]; then
    read -ra launcher <<<"$SQMPI_LAUNCHER"
elif srun --mpi=list 2>&1 | grep -q pmix; then
    launcher=(srun --mpi=pmix)
else
    launcher=(mpirun -np "${SLURM_NTASKS:-1}")
fi
export SRUN_CPUS_PER_TASK=${SLURM_CPUS_PER_TASK:-1} # newer sruns do not inherit it

checkpoint=$(checkpoint_of "$@") || exit
run_or_requeue "$checkpoint" "${launcher[@]}" "$sqmpi" --checkpoint "$checkpoint" \
    -o "${checkpoint%.ckpt.gz}.result" "$@"
