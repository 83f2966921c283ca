#!/usr/bin/env bash
# Merges an array's shards. array.sh submits it with: JOBS_FOLDER CHECKPOINT ARGUMENT...
#
#SBATCH --job-name=sqmpi-merge
#SBATCH --ntasks=1
#SBATCH --output=sqmpi-job-%j.out
#SBATCH --open-mode=append
set -uo pipefail
# shellcheck source=jobs/slurm.sh
source "$1/slurm.sh" "${@:3}" || exit 2
shopt -s nullglob

checkpoint=$2 stem=${2%.ckpt.gz}

# merge_into OUT FILE...: missing units are no failure yet, since a verify may want only some.
merge_into() {
    [ $# -gt 1 ] || return 0
    withdraw_on_disagreement "$checkpoint" "$sqmpi" merge -o "$1" -- "${@:2}" >/dev/null
    local code=$?
    return $((code == 75 ? 0 : code))
}

merge_into "$checkpoint" "$stem"-shards/*[0-9].ckpt.gz || exit
# Only `classes` has a second set of checkpoints.
for suffix in "${search_suffixes[@]}"; do
    merge_into "$stem$suffix${checkpoint#"$stem"}" "$stem"-shards/*"$suffix.ckpt.gz" || exit
done

# As one shard of one, a bare `verify` means every unit, as it did to the shards.
set -- -o "$stem.result" --shard 0/1 --checkpoint "$checkpoint" "${arguments[@]}"
left=$(ask units_left "$@") || exit
if [ "$left" != 0 ]; then
    echo "The array left $left units undone. Its logs say why, and the same command resumes it." >&2
    exit 75
fi
# The finished checkpoint prints the result in the form that was asked for.
withdraw_on_disagreement "$checkpoint" "$sqmpi" "$@"
