#!/usr/bin/env bash
# Stands in for the command that it is named as. Each call is written to the site's folder, where
# the test, which plays the scheduler's daemons, also leaves what the commands are to answer.
site=${0%/*}/.. name=${0##*/}
calls=("$site"/calls/*.arguments)
[ -e "${calls[0]}" ] || calls=()
number=$((101 + ${#calls[@]}))
if [ -e "$site/refused" ] && [[ "$name $*" == *"$(<"$site/refused")"* ]]; then
    echo "$name: error: refused by the site's policy" >&2
    exit 1
fi

note_call() {
    printf '%s\0' "$name" "$@" >"$site/calls/$number.arguments"
    env -0 >"$site/calls/$number.environment"
}

# launch OPTION... PROGRAM ARGUMENT...: one rank needs no MPI, and so takes no time to start.
launch() {
    local ranks=1
    note_call "$@"
    until [[ -f $1 && -x $1 ]]; do
        [[ $1 != --ntasks=* || ! -e $site/real-ranks ]] || ranks=${1#*=}
        shift
    done
    [ "$ranks" = 1 ] || exec env -u SLURM_JOB_ID "$(<"$site/real-ranks")" -np "$ranks" "$@"
    export SLURM_STEP_NUM_TASKS=1 SLURM_PROCID=0 SLURM_TASK_PID=$$
    [ -e "$site/launcher-exit" ] || exec "$@"
    "$@"
    exit "$(<"$site/launcher-exit")"
}

case "$name $*" in
"sbatch "*) note_call "$@" && echo "$number;cluster" ;;
"qsub "*) note_call "$@" && cat >"$site/calls/$number.script" && echo "$number.server" ;;
"scontrol requeue "*) note_call "$@" ;;
"scontrol show job "*)
    printf 'JobId=%s JobName=sqmpi\n   %s\n   Command=%s\n' "$3" "$(<"$site/shape")" "$(<"$site/command")"
    ;;
"scontrol show config") printf 'MailProg                = /bin/mail\nMaxArraySize            = 1001\n' ;;
"qstat -f "*) printf 'Job Id: %s\n    Resource_List.walltime = %s\n' "$2" "$(<"$site/walltime")" ;;
"srun --mpi=list") printf 'MPI plugin types are...\n\tnone\n%s\n' "$(<"$site/plugins")" >&2 ;;
"srun "* | "mpirun "*) launch "$@" ;;
*) echo "There is no stand-in for: $name $*" >&2 && exit 99 ;;
esac
