# shellcheck shell=bash disable=SC2154 # .ci/engines sources this file, and sets its variables.

# replay_everywhere VERDICT LABEL VECTORS
replay_everywhere() {
    local replayer
    for replayer in "${replayers[@]}"; do
        check "$1" "$2, $replayer" "replay_$replayer" "$3"
    done
}

# replay_tuning LABEL FILE [FLAG]...
replay_tuning() {
    "$guardsmith" vectors "$2" "$work/vectors.json" "${@:3}" >/dev/null
    replay_everywhere PASS "$1" "$work/vectors.json"
}

# replay_spoilt VERDICT LABEL SED_SCRIPT, on the vectors that passed last.
replay_spoilt() {
    sed "$3" "$work/vectors.json" >"$work/spoilt.json"
    replay_everywhere "$1" "$2" "$work/spoilt.json"
}

# Each edit spoils one expected field, and every replayer must name it.
prove_that_replayers_fail() {
    local field old new
    while read -r field old new; do
        replay_spoilt "FAIL .*: $field is" "a wrong $field" "0,/$old/s//$new/"
    done <<'EDITS'
guardable "guardable":false "guardable":true
outcome "outcome":"parried" "outcome":"blocked"
through "through":6.0 "through":6.002
state "state":"lowering" "state":"open"
meter "meter":70.0 "meter":70.002
transitions "to":"broken" "to":"open"
EDITS
    replay_spoilt "FAIL version is 4," "a newer version" '1s/"version":1/"version":4/'
    replay_spoilt "FAIL the file has no" "no cases" '1s/$/]}/;q'
}

# A runtime that never sees a rule's key behaves as one that lacks the rule.
# prove_that_rules_count preset|hits KEY...
prove_that_rules_count() {
    local key
    for key in "${@:2}"; do
        replay_spoilt "FAIL .*, tick [0-9]*:" "without $key in the $1" "/\"$1\":/s/\"$key\":/\"hidden\":/g"
    done
}

test_vectors() {
    local rate version standard=presets/standard.tuning.ron duellist=$samples/duellist.guard.json
    local instant=(--set parryWindow=0 --set breakTime=0 --set lowerTime=0)
    for rate in 30 50 60 64 144; do
        replay_tuning "Standard at $rate Hz" "$standard" --set "tickRate=$rate"
    done
    replay_tuning "states of no length" "$standard" "${instant[@]}"
    replay_tuning "refill while recovering" "$samples/heavy.guard.json"
    prove_that_replayers_fail

    for version in 1 2; do
        replay_everywhere PASS "vectors of version $version, from an earlier release" "$samples/saves/$version.vectors.json"
    done

    replay_tuning "every rule, with a parry that costs and refill while raised, at 144 Hz" "$duellist" \
        --set parryCost=11 --set raisedRegen=9 --set regenDelay=0.31 --set tickRate=144 \
        --set raiseTime=0.05 --set lowerAfterParry=0.03 --set mashPenalty=0.06 --set blockStun=0.3
    replay_tuning "extra rules, with a break of no length and no delay" "$duellist" --set breakTime=0 --set regenDelay=0
    # These two are read many times, and a low rate keeps them short.
    replay_tuning "extra rules" "$duellist" --set tickRate=20
    prove_that_rules_count preset parryCost raiseCost raisedRegen regenDelay breakReduction
    prove_that_rules_count hits guardDamage parryable
    replay_tuning "parry rules" "$samples/shinobi.guard.json" --set tickRate=20
    prove_that_rules_count preset raiseTime lowerAfterParry mashPenalty mashReset blockStun
    prove_that_rules_count hits parryOnly chip blockStun
}
