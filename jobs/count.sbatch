#!/usr/bin/env bash
# One MPI job that counts until it is done. It saves before its time limit, and requeues itself.
#
#   sbatch --ntasks=256 --time=24:00:00 jobs/count.sbatch -n 27
#   sbatch -N4 --exclusive --time=24:00:00 jobs/count.sbatch verify FILE --all
#
# The arguments go to sqmpi. These may be set in the environment, or as the first arguments:
#   SQMPI             the program (default: the one built beside this script, or sqmpi on PATH)
#   SQMPI_LAUNCHER    such as "srun --mpi=pmi2" or "mpirun" (default: one that suits its MPI)
#   SQMPI_JOBS        this folder, if the script is submitted from a copy elsewhere
#   SQMPI_MODULES     modules to load, such as "gcc openmpi"
#
# The checkpoint has sqmpi's usual name, so submitting the same command again resumes it. The result
# goes beside it, as sqmpi-superqueen-27.result, unless -o says otherwise.
#
# A dead node ends the launcher under any MPI. --no-kill lets this script outlive it, and requeue.
#
#SBATCH --job-name=sqmpi
#SBATCH --output=sqmpi-job-%j.out
#SBATCH --open-mode=append
#SBATCH --requeue
#SBATCH --no-kill
#SBATCH --signal=B:USR1@120
set -uo pipefail

# Slurm runs a copy of this script, so ask it where the original is. After --chdir its answer may
# be relative to the folder of submission, or wrongly joined to the new one.
find_jobs() {
    local word line script='' folder
    for word in "$@"; do
        [[ $word != SQMPI_JOBS=* ]] || SQMPI_JOBS=${word#*=}
    done
    [ -n "${SQMPI_JOBS-}" ] || while read -r line; do
        [[ -n $script || $line != Command=* ]] || script=${line#Command=}
    done < <(scontrol show job "$SLURM_JOB_ID")
    folder=${SQMPI_JOBS:-$(dirname -- "${script%%.sbatch *}")}
    for jobs in "$folder" "${folder#"$PWD"/}"; do
        [[ $jobs == /* ]] || jobs=${SLURM_SUBMIT_DIR:-.}/$jobs
        [ ! -e "$jobs/slurm.sh" ] || return 0
    done
    echo "Cannot find sqmpi's job scripts in $folder: set SQMPI_JOBS to their folder." >&2
    return 1
}

find_jobs "$@" || exit 2
# shellcheck source=jobs/slurm.sh
source "$jobs/slurm.sh" "$@" || exit 2

# With no number of tasks there is one on each node, and it starts a thread for each CPU there.
ranks=${SLURM_NTASKS:-$((${SLURM_JOB_NUM_NODES:-1} * ${SLURM_NTASKS_PER_NODE:-1}))}
plugin=$(built_with srun_mpi) || exit
if [ -n "${SQMPI_LAUNCHER-}" ]; then
    read -ra launcher <<<"$SQMPI_LAUNCHER"
elif [[ $(built_with ulfm) == true && $(type -P "$(built_with mpirun)") ]] ||
    [[ $(srun --mpi=list 2>&1) != *"$plugin"* ]] ||
    [[ $(built_with mpi) == "Intel MPI" && ! $(pmi_library) ]]; then
    use_mpirun "$ranks"
else
    launcher=(srun "--mpi=$plugin" "--ntasks=$ranks")
    # Only the pmix plugin ends the step by itself when a rank dies.
    [ "$plugin" = pmix ] || launcher+=(--kill-on-bad-exit)
    [ -n "${SLURM_NTASKS-}${SLURM_CPUS_PER_TASK-}" ] || launcher+=(--cpu-bind=none)
fi
# After --export=NONE, the ranks would lack the modules.
export SLURM_EXPORT_ENV=ALL

checkpoint=$(checkpoint_of "${arguments[@]}") || exit
run_or_requeue "$checkpoint" "${launcher[@]}" "$sqmpi" --checkpoint "$checkpoint" \
    -o "${checkpoint%.ckpt.gz}.result" "${arguments[@]}"
