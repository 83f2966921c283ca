# shellcheck shell=bash
# Sourced by the Slurm scripts: finds the program, and decides whether a job runs again.

# The site's modules. List them here, or in SQMPI_MODULES.
read -ra modules <<<"${SQMPI_MODULES-}"
[ ${#modules[@]} -eq 0 ] || module load "${modules[@]}" || exit 2

sqmpi=${SQMPI-}
jobs=$(dirname "${BASH_SOURCE[0]}")
for candidate in "$jobs/../build/src/sqmpi" "$jobs/../../../bin/sqmpi" sqmpi; do
    [ -n "$sqmpi" ] || sqmpi=$(command -v "$candidate")
done
if ! command -v "$sqmpi" >/dev/null; then
    echo "Cannot find the sqmpi program: build it, or set SQMPI to its path." >&2
    exit 2
fi

# Inside a job step the program would take itself for one of the step's ranks.
sqmpi_alone() { env -u SLURM_STEP_NUM_TASKS "$sqmpi" "$@"; }

# status_of CHECKPOINT KEY: a number or flag of `sqmpi status`; nothing if there is no such file.
status_of() {
    sqmpi_alone status --json -- "$1" 2>/dev/null | sed -n "s/.*[{ ]\"$2\": \([0-9a-z]*\).*/\1/p"
}

# checkpoint_of ARGUMENT...: the checkpoint that sqmpi uses for these. A run of no length finds the
# name, and refuses bad arguments before any rank is started.
checkpoint_of() {
    local word previous='' named='' said code
    for word in "$@"; do
        [ "$previous" != --checkpoint ] || named=$word
        [[ $word != --checkpoint=* ]] || named=${word#*=}
        previous=$word
    done
    said=$(sqmpi_alone --shard 0/1 "$@" --max-time 0s --threads 1 --json -q -o /dev/null 2>&1 </dev/null)
    code=$?
    [ -n "$named" ] || named=$(sed -n 's/.* "checkpoint": "\([^"]*\)".*/\1/p' <<<"$said")
    [[ $code =~ ^(0|75)$ && -n $named ]] && printf '%s\n' "$named" && return
    printf '%s\nNot starting: a job needs one problem, and a checkpoint to save it in.\n' "$said" >&2
    return $((code == 0 || code == 75 ? 2 : code))
}

# run_or_requeue CHECKPOINT COMMAND...
# Runs the command until it ends or Slurm warns of the time limit. The job is requeued if the count
# was stopped, or lost a rank or node, and has made progress; so a job that cannot work ends.
run_or_requeue() {
    local checkpoint=$1 before after child code terminated=''
    shift
    before=$(status_of "$checkpoint" units_done)
    # In the background, since bash runs no trap while it waits for a foreground command.
    "$@" </dev/null &
    child=$!
    trap 'kill -USR1 "$child" 2>/dev/null' USR1
    trap 'terminated=yes; kill -USR1 "$child" 2>/dev/null' TERM
    while kill -0 "$child" 2>/dev/null; do wait "$child"; done
    wait "$child"
    code=$?
    after=$(status_of "$checkpoint" units_done)

    # A launcher may hide the program's exit code, so the checkpoint has the last word.
    sqmpi_alone status -- "$checkpoint" >/dev/null 2>&1
    if [ $? -eq 1 ]; then
        echo "Not requeueing: \`sqmpi status\` finds a wrong count in $checkpoint." >&2
        return 1
    elif [ "$code" -eq 0 ] && { [[ " $* " == *" --shard"[\ =]* ]] ||
        [ "$(status_of "$checkpoint" complete)" = true ]; }; then
        return 0
    elif [ -n "$terminated" ]; then
        # Cancelled or preempted. Slurm requeues a preempted job by itself.
        echo "Ended by Slurm, with ${after:-0} units saved in $checkpoint." >&2
    elif [[ $code =~ ^(2|71|74)$ ]]; then
        echo "Not requeueing: sqmpi failed with exit code $code." >&2
    elif [ "${after:-0}" -le "${before:-0}" ]; then
        echo "Not requeueing: this run made no progress (exit code $code)." >&2
    else
        echo "Requeueing, with $after units saved in $checkpoint." >&2
        scontrol requeue "${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}"
    fi
    return $((code ? code : 75))
}
