#!/usr/bin/env bash
# Computes the tables in results/. It takes many core-hours, and resumes if it is stopped.
#
#   jobs/results.sh [superqueen] [queen] [conflicts] [orbits] [torus] [torus-classes] [pieces] [A189864...]
#
# The default is every table. A sequence goes to its first new term, unless `last_boards` says more.
# The program itself fails on a count that contradicts a published one, or another plan.
#
# The environment may set:
#   SQMPI_WORK       the folder for checkpoints (default: build/results); empty it to start afresh
#   SQMPI_RESULTS    the folder for the tables (default: results)
#   LAST_N           a board that no table goes beyond
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=jobs/setup.sh
source "$(dirname "$0")/setup.sh"

install_missing program
# shellcheck disable=SC2119 # it takes no option here
build_sqmpi
results=$(realpath -m "${SQMPI_RESULTS:-$root/results}")
mkdir -p "$results" "${SQMPI_WORK:-$build/results}"
cd "${SQMPI_WORK:-$build/results}"

declare -A last_boards=([A181499]=22 [A181500]=22 [A181501]=22 [A181502]=22
    [A051906]=29 [A252593]=20 [A348129]=17 [A352661]=37 [A352662]=28)

sqmpi() { "$build/src/sqmpi" "$@"; }
row() { (IFS=$'\t' && echo "$*"); }
capped() { echo $(($1 < ${LAST_N:-$1} ? $1 : ${LAST_N:-$1})); }
fact() { sqmpi status "$1" --show "$2"; }

# provenance ARGUMENT...: runs a count, and gives its core-hours, method, kernel, commit and digest.
# A brief run leaves no checkpoint, so it is made again, saving at once.
provenance() {
    local file key
    file=$(sqmpi "$@" --show checkpoint)
    [ -n "$file" ] || file=$(sqmpi "$@" --show checkpoint --save-every 0s)
    fact "$file" core_seconds | awk '{ printf "%.4f", $1 / 3600 }'
    for key in method isa commit digest; do printf '\t%s' "$(fact "$file" $key)"; done
}

# note TEXT ARGUMENT...: a b-file's comment on a count.
note() {
    provenance "${@:2}" | awk -v text="$1" \
        '{ printf "# %s: %s core-hours by %s on %s at commit %s, digest %s\n", text, $1, $2, $3, $4, $5 }'
}

# publish ARGUMENT...: keeps both plans' finished checkpoints of a new term beside the tables.
publish() {
    mkdir -p "$results/checkpoints"
    cp "$(sqmpi "$@" --show checkpoint)" "$(sqmpi "$@" --double-check --show checkpoint)" \
        "$results/checkpoints"
}

# terms FIRST NEW LAST ARGUMENT...: the boards from NEW on are counted by both plans.
terms() {
    local n last
    last=$(capped "$3")
    echo "# sqmpi ${*:4} -n $1..$last"
    n=$((last < $2 ? last : $2 - 1))
    [ "$4" != oeis ] || note "n = $n is as published" "${@:4}" -n "$n"
    for n in $(seq "$2" "$last"); do
        note "n = $n is new" "${@:4}" -n "$n"
        note "n = $n agrees with the second plan" "${@:4}" -n "$n" --double-check
        publish "${@:4}" -n "$n"
    done
    sqmpi "${@:4}" -n "$1..$last"
}

sequence() {
    local first new
    first=$(sqmpi oeis "$1" --show first_n)
    new=$(sqmpi oeis "$1" --show next_n)
    terms "$first" "$new" "${last_boards[$1]:-$new}" oeis "$1"
}

# classes_table PIECE SEQUENCE...
classes_table() {
    local n name command run figures standing
    row n total fundamental orbits-of-{8,4,2} published core-hours method isa commit digest command
    for n in $(seq "$(capped 22)"); do
        command=(classes -n "$n" --piece "$1")
        run=$(provenance "${command[@]}")
        figures=$(sqmpi "${command[@]}" | cut -d' ' -f2 | paste -s)
        standing=$(for name in "${@:2}"; do sqmpi oeis "$name" -n "$n" --show published; done |
            sed s/unknown/not-compared/ | sort -u | paste -sd/)
        row "$n" "$figures" "$standing" "$run" "sqmpi ${command[*]}"
    done
}

# Backtracking shares no code with the colour split, so it confirms the rows that it can reach.
conflict_runs() {
    local n method run
    row n core-hours method isa commit digest command
    for n in $(seq 4 "$(capped 18)"); do
        for method in colours backtrack; do
            run=$(provenance conflicts -n "$n" --method $method)
            row "$n" "$run" "sqmpi conflicts -n $n --method $method"
        done
    done
}

# published SEQUENCE N
published() {
    awk -v name="$1" -v n="$2" '$1 == name && $3 == n { print $5 }' "$root/tests/fixtures/published.tsv"
}

orbits_of_8() {
    local n total symmetric
    echo "# By subtraction: the published total (A051223), less \`sqmpi classes -n N --by half-turn\`, over 8."
    echo "# The terms from n = 22 on are new, and rest on those totals."
    for n in $(seq "$(capped 26)"); do
        total=$(published A051223 "$n")
        symmetric=$(sqmpi classes -n "$n" --by half-turn)
        [ $(((total - symmetric) % 8)) -eq 0 ]
        echo "$n $(((total - symmetric) / 8))"
    done
}

# torus_classes N: for an odd N, by Burnside's lemma.
torus_classes() {
    local n=$1 kept search=(classes -n "$1" --piece queen --board torus --by half-turn)
    echo "# From the published total (A051906), which sqmpi has not counted, and \`sqmpi ${search[*]}\`."
    note "The search" "${search[@]}"
    note "It agrees with the second plan" "${search[@]}" --double-check
    publish "${search[@]}"
    kept=$(($(sqmpi "${search[@]}") + 2 * $(sqmpi "${search[@]}" --show quarter_turn)))
    kept=$(($(published A051906 "$n") + $(sqmpi "${search[@]}" --show shifts) + n * n * kept))
    [ $((kept % (8 * n * n))) -eq 0 ]
    echo "$((n / 2)) $((kept / (8 * n * n)))"
}

# keep FILE COMMAND...: a table appears whole, or not at all.
keep() {
    "${@:2}" >"$1.part"
    mv "$1.part" "$results/$1"
}

b_files() { for name in "$@"; do keep "b${name#A}.txt" sequence "$name"; done; }

[ $# -gt 0 ] || set -- superqueen queen conflicts orbits torus{,-classes} pieces A1898{64..72} A18988{0,1}
for part in "$@"; do
    case $part in
    superqueen) keep superqueens.tsv classes_table superqueen A05122{3,4} A35266{1,2,3} ;;
    queen) keep queens.tsv classes_table queen A000170 A002562 A2603{18,19,20} ;;
    conflicts)
        b_files A181{499..502}
        keep conflicts.tsv conflict_runs
        ;;
    orbits)
        b_files A35266{1,2}
        keep b352663.txt orbits_of_8
        ;;
    torus)
        keep torus-queens.txt sequence A051906
        keep torus-superqueens.txt terms 1 11 29 count --board torus
        ;;
    torus-classes) keep b053994.txt torus_classes $(($(capped 31) | 1)) ;;
    pieces)
        b_files A348129 A287227 A252593
        keep superqueens-by-k.txt terms 1 1 17 count -k all
        ;;
    A[0-9][0-9][0-9][0-9][0-9][0-9]) b_files "$part" ;;
    *) echo "Unknown table '$part'; the top of $0 lists them." >&2 && exit 2 ;;
    esac
done
