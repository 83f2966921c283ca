#!/usr/bin/env bash
# Computes the tables in results/. It takes about ten core-hours, and resumes if it is stopped.
#
#   jobs/results.sh [conflicts] [superqueen] [queen] [orbits] [torus] [A189864...]
#
# An A-number is a leaper's or a rider's sequence. The default is every table.
#
# The environment may set:
#   SQMPI_WORK       the folder for checkpoints (default: build/results); empty it to start afresh
#   SQMPI_RESULTS    the folder for the tables (default: results)
#   LAST_ROW, LAST_N, LAST_ORBITS, LAST_TORUS     how far to go (default: 22, 22, 28, 29)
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

# published SEQUENCE N: its terms for this n.
published() {
    awk -v name="$1" -v n="$2" '$1 == name && $3 == n { printf "%s%s", gap, $5; gap = " " }' \
        "$root/tests/fixtures/published.tsv"
}

# verdict FOUND PUBLISHED
verdict() {
    [ -n "$2" ] || { echo not-compared && return; }
    [ "$1" = "$2" ] && echo agrees && return
    echo "Found $1, but the published value is $2." >&2
    return 1
}

fact() { sqmpi status "$1" --show "$2"; }

# provenance CHECKPOINT...: core-hours of all of them; kernel, commit and digest of the first.
provenance() {
    local file hours
    hours=$(for file in "$@"; do fact "$file" core_seconds; done |
        awk '{ sum += $1 } END { printf "%.4f", sum / 3600 }')
    row "$hours" "$(fact "$1" isa)" "$(fact "$1" commit)" "$(fact "$1" digest)"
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
declare -A ways=([colours]=--method=colours [backtrack]=--method=backtrack [second-plan]=--double-check)

# conflict_row N WAY [OPTION...], where the way is a method, or the second plan of colours.
conflict_row() {
    sqmpi conflicts -n "$1" "${ways[$2]}" --checkpoint "conflicts-$1-$2.ckpt.gz" "${@:3}"
}

conflict_runs() {
    local n way by said found
    row n way published second-run core-hours isa commit digest command
    for n in $(seq "${LAST_ROW:-22}"); do
        local runs=(colours) second=none
        if [ "$n" -lt 4 ]; then # too small for colours
            runs=(backtrack)
        elif [ "$n" -le 18 ]; then
            runs+=(backtrack)
        else
            runs+=(second-plan)
        fi
        for by in "${!triangles[@]}"; do
            found=$(conflict_row "$n" "${runs[0]}" --by "$by")
            said=$(verdict "$found" "$(published "A${triangles[$by]}" "$n")")
            [ ${#runs[@]} -eq 1 ] ||
                second=$(verdict "$found" "$(conflict_row "$n" "${runs[1]}" --by "$by" || echo none)")
            conflict_row "$n" "${runs[0]}" --by "$by" --format bfile -q >>"b${triangles[$by]}.txt"
        done
        for way in "${runs[@]}"; do
            row "$n" "$way" "$said" "$second" "$(provenance "conflicts-$n-$way.ckpt.gz")" \
                "sqmpi conflicts -n $n ${ways[$way]/=/ }"
        done
    done
}

describe_run() {
    provenance "$1" | awk -v method="$(fact "$1" method)" \
        '{ printf "%s core-hours by %s on %s at commit %s, digest %s", $1, method, $2, $3, $4 }'
}

# sequence NAME LAST DOUBLE_CHECKED_TO OPTION...: a b-file of counts. The program itself fails on a
# count that contradicts a published one.
sequence() {
    local n count standing last_published=0 terms=()
    echo "# sqmpi -n N ${*:4}"
    for n in $(seq "$2"); do
        count=$(sqmpi -n "$n" "${@:4}" --checkpoint "$1-$n.ckpt.gz")
        terms+=("$n $count")
        [ "$count" -gt 1 ] || continue
        standing=$(fact "$1-$n.ckpt.gz" published)
        if [ "$standing" = agrees ]; then
            last_published=$n
            continue
        fi
        echo "# n = $n is new: $(describe_run "$1-$n.ckpt.gz")"
        [ "$n" -le "$3" ] || continue
        standing=$(verdict "$count" "$(sqmpi -n "$n" "${@:4}" --double-check \
            --checkpoint "$1-$n-second.ckpt.gz" || echo none)")
        echo "# n = $n $standing with the second plan: $(describe_run "$1-$n-second.ckpt.gz")"
    done
    [ "$last_published" -eq 0 ] ||
        echo "# n = $last_published is as published: $(describe_run "$1-$last_published.ckpt.gz")"
    printf '%s\n' "${terms[@]}"
}

orbit_figure() { sqmpi classes -n "$1" --by "$2" --checkpoint "superqueen-$1.ckpt.gz" "${@:3}"; }

# orbits FIGURE: a b-file of superqueens, from the symmetric search alone.
orbits() {
    local n found standing terms=()
    echo "# sqmpi classes -n N --by $1"
    for n in $(seq "${LAST_ORBITS:-28}"); do
        found=$(orbit_figure "$n" "$1")
        terms+=("$n $found")
        [ "$n" -gt 21 ] || continue
        standing=$(verdict "$found" "$(sqmpi classes -n "$n" --by "$1" --double-check \
            --checkpoint "superqueen-$n-second.ckpt.gz" || echo none)")
        echo "# n = $n is new: $(describe_run "superqueen-$n-symmetric.ckpt.gz")"
        echo "# n = $n $standing with the second plan: $(describe_run "superqueen-$n-second-symmetric.ckpt.gz")"
    done
    printf '%s\n' "${terms[@]}"
}

orbits_of_8() {
    local n total symmetric
    echo "# By subtraction: the published total (A051223), less \`sqmpi classes -n N --by half-turn\`, over 8."
    echo "# The terms from n = 22 on are new, and rest on those totals."
    for n in $(seq 26); do
        total=$(published A051223 "$n")
        symmetric=$(orbit_figure "$n" half-turn)
        [ $(((total - symmetric) % 8)) -eq 0 ]
        echo "$n $(((total - symmetric) / 8))"
    done
}

# The last n of each, and its piece.
declare -A pieces=(
    [A189864]="23 leaper:1,3" [A189865]="23 leaper:1,4" [A189866]="22 leaper:1,5"
    [A189867]="23 leaper:2,3" [A189868]="22 leaper:2,4" [A189869]="22 leaper:2,5"
    [A189870]="22 leaper:3,4" [A189871]="22 leaper:3,5" [A189872]="22 leaper:4,5"
    [A189880]="22 rider:3,5" [A189881]="22 rider:4,5"
)

# keep FILE COMMAND...: a table appears whole, or not at all.
keep() {
    "${@:2}" >"$1.part"
    mv "$1.part" "$results/$1"
}

shopt -s inherit_errexit
[ $# -gt 0 ] || set -- conflicts superqueen queen orbits torus "${!pieces[@]}"
for part in "$@"; do
    case $part in
    superqueen | queen) keep "${part}s.tsv" classes_table "$part" ;;
    orbits)
        keep b352661.txt orbits orbits-of-2
        keep b352662.txt orbits orbits-of-4
        keep b352663.txt orbits_of_8
        ;;
    torus)
        keep torus-queens.txt sequence torus-queens "${LAST_TORUS:-29}" 25 --piece queen --board torus
        keep torus-superqueens.txt sequence torus-superqueens "${LAST_TORUS:-29}" 25 --board torus
        ;;
    conflicts)
        for by in "${!triangles[@]}"; do
            sqmpi conflicts -n 0 --by "$by" --format bfile >"b${triangles[$by]}.txt"
        done
        keep conflicts.tsv conflict_runs
        mv b18*.txt "$results"
        ;;
    *)
        [ -n "${pieces[$part]:-}" ] || { echo "Unknown table '$part'; the top of $0 lists them." >&2 && exit 2; }
        read -r last piece <<<"${pieces[$part]}"
        keep "b${part#A}.txt" sequence "$part" "$last" "$last" --piece "queen+$piece"
        ;;
    esac
done
