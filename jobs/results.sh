#!/usr/bin/env bash
# Computes the tables in results/. It takes a few core-hours, and resumes if it is stopped.
#
#   jobs/results.sh [conflicts] [superqueen] [queen]      the default is all three
#
# The environment may set:
#   SQMPI_WORK       the folder for checkpoints (default: build/results); empty it to start afresh
#   SQMPI_RESULTS    the folder for the tables (default: results)
#   LAST_ROW, LAST_CONFIRMED_ROW, LAST_N     how far to go (default: 22, 18 and 22)
set -euo pipefail
# shellcheck source=jobs/setup.sh
source "$(dirname "$0")/setup.sh"

install_missing program
# shellcheck disable=SC2119 # it takes no option here
build_sqmpi
results=$(realpath -m "${SQMPI_RESULTS:-$root/results}")
mkdir -p "$results" "${SQMPI_WORK:-$build/results}"
cd "${SQMPI_WORK:-$build/results}"

sqmpi() { "$build/src/sqmpi" "$@"; }
row() { (IFS=$'\t' && echo "$*"); }

# value_of KEY, from a JSON object on stdin.
value_of() { sed -n "s/.*[{ ]\"$1\": \"\?\([^\",}]*\).*/\1/p"; }

# published SEQUENCE N: its terms for this n.
published() {
    awk -v name="$1" -v n="$2" '$1 == name && $2 == n { printf "%s%s", gap, $4; gap = " " }' \
        "$root/tests/fixtures/published.tsv"
}

# verdict FOUND PUBLISHED
verdict() {
    [ -n "$2" ] || { echo not-compared && return; }
    [ "$1" = "$2" ] && echo agrees && return
    echo "Found $1, but the published value is $2." >&2
    return 1
}

# provenance CHECKPOINT...: core-hours of all of them; kernel, commit and digest of the first.
provenance() {
    local file status hours
    hours=$(for file in "$@"; do sqmpi status --json "$file" | value_of core_seconds; done |
        awk '{ sum += $1 } END { printf "%.4f", sum / 3600 }')
    status=$(sqmpi status --json "$1")
    row "$hours" "$(value_of isa <<<"$status")" "$(value_of commit <<<"$status")" \
        "$(value_of digest <<<"$status")"
}

classes_table() {
    local n i command figures said sequences=(A051223 A051224 A352663 A352662 A352661)
    [ "$1" = superqueen ] || sequences=(A000170 A002562 A260320 A260319 A260318)
    row n total fundamental orbits-of-8 orbits-of-4 orbits-of-2 published core-hours isa commit \
        digest command
    for n in $(seq "${LAST_N:-22}"); do
        command=(classes -n "$n" --piece "$1")
        said=$(sqmpi "${command[@]}" --checkpoint "$1-$n.ckpt.gz" | cut -d' ' -f2)
        mapfile -t figures <<<"$said"
        # The OEIS files the lone orbit of n = 1 in several ways.
        said=$(for ((i = 0; i < (n > 1 ? 5 : 2); i++)); do
            verdict "${figures[i]}" "$(published "${sequences[i]}" "$n")" || exit
        done | sort -u | paste -sd/)
        row "$n" "${figures[@]}" "$said" \
            "$(provenance "$1-$n.ckpt.gz" "$1-$n-symmetric.ckpt.gz")" "sqmpi ${command[*]}"
    done
}

declare -A triangles=([conflicts]=181499 [engaged]=181500 [components]=181501 [largest]=181502)

conflict_row() {
    sqmpi conflicts -n "$1" --method "$2" --checkpoint "conflicts-$1-$2.ckpt.gz" "${@:3}"
}

conflict_runs() {
    local n method by said found
    row n method published second-method core-hours isa commit digest command
    for n in $(seq "${LAST_ROW:-22}"); do
        local methods=(colours) second=none
        # Below 4 x 4, both would be backtracking.
        [ "$n" -ge 4 ] || methods=(backtrack)
        [ "$n" -lt 4 ] || [ "$n" -gt "${LAST_CONFIRMED_ROW:-18}" ] || methods+=(backtrack)
        for by in "${!triangles[@]}"; do
            found=$(conflict_row "$n" "${methods[0]}" --by "$by")
            said=$(verdict "$found" "$(published "A${triangles[$by]}" "$n")")
            [ ${#methods[@]} -eq 1 ] ||
                second=$(verdict "$found" "$(conflict_row "$n" backtrack --by "$by" || echo none)")
            conflict_row "$n" "${methods[0]}" --by "$by" --format bfile -q >>"b${triangles[$by]}.txt"
        done
        for method in "${methods[@]}"; do
            row "$n" "$method" "$said" "$second" "$(provenance "conflicts-$n-$method.ckpt.gz")" \
                "sqmpi conflicts -n $n --method $method"
        done
    done
}

shopt -s inherit_errexit
[ $# -gt 0 ] || set -- conflicts superqueen queen
for part in "$@"; do
    case $part in
    superqueen | queen)
        classes_table "$part" >table
        mv table "$results/${part}s.tsv"
        ;;
    conflicts)
        for by in "${!triangles[@]}"; do
            sqmpi conflicts -n 0 --by "$by" --format bfile >"b${triangles[$by]}.txt"
        done
        conflict_runs >table
        mv b18*.txt "$results"
        mv table "$results/conflicts.tsv"
        ;;
    *)
        echo "Unknown table '$part': choose conflicts, superqueen or queen." >&2
        exit 2
        ;;
    esac
done
