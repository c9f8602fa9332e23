#!/usr/bin/env bash
# Runs benchmark experiments afresh, and adds up their times.
# Usage: bench.sh SOLVERHOST RESULTS-FOLDER FILE.ini...
# ONLY names one experiment. PEER is a command that does the same work, and is timed beside it.
set -euo pipefail
export LC_ALL=C

host=$1
results=$2
shift 2

# Prints "EXPERIMENT RUNS SEARCH-SECONDS SET-UP-SECONDS EXPANDED" for each experiment, with tabs.
totals() {
    "$host" report "$1" --format jsonl | jq -rs 'map(select(.kind == "run")) | group_by(.experiment)[]
        | [.[0].experiment, length, (map(.seconds), map(.setup_seconds), map(.expanded) | add)] | @tsv'
}

search=0
status=0
for file in "$@"; do
    folder=$results/$(basename "$file" .ini)
    rm -rf "$folder"
    echo "== $file"
    "$host" run "$file" --out "$folder" ${ONLY:+--only "$ONLY"} || status=$?
    [[ -d $folder ]] || continue
    while IFS=$'\t' read -r name runs seconds setup expanded; do
        printf '%s: %d runs, %.3f s of search, %.3f s of set-up, %.0f expanded\n' \
            "$name" "$runs" "$seconds" "$setup" "$expanded"
        search=$(jq -n "$search + $seconds")
    done < <(totals "$folder")
done

if [[ -n ${PEER:-} ]]; then
    echo "== $PEER"
    TIMEFORMAT='%R %U %S'
    { time bash -c "$PEER" >"$results/peer.txt" 2>&1; } 2>"$results/peer-time.txt"
    read -r wall user system <"$results/peer-time.txt"
    printf 'peer: %.3f s in all (%.3f user, %.3f system); its output is in %s\n' \
        "$wall" "$user" "$system" "$results/peer.txt"
    printf 'ours: %.3f s of search, which is %.2fx by its user time\n' \
        "$search" "$(jq -n "$user / ($search + 1e-9)")"
fi
exit "$status"
