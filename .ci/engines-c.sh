# shellcheck shell=bash disable=SC2154 # .ci/engines sources this file, and sets its variables.

# compile gcc|g++|fast-math OUTPUT ARGUMENT...
compile() {
    local sanitized=(-O1 "-fsanitize=address,undefined" -fno-sanitize-recover=all) compiler
    case $1 in
    gcc) compiler=(gcc -x c -std=c99 -Wstrict-prototypes "${sanitized[@]}") ;;
    g++) compiler=(g++ -x c++ -std=c++11 "${sanitized[@]}") ;;
    fast-math) compiler=(g++ -x c++ -std=c++20 -O2 -ffast-math) ;;
    esac
    "${compiler[@]}" -pedantic -Wall -Wextra -Wconversion -Wshadow -Wundef -Wfloat-equal -Werror \
        -I "$work/c" -I "$manual" -o "$work/$2" "${@:3}" -lm
}

replay_gcc() { "$work/replay-gcc" "$1"; }
replay_g++() { "$work/replay-g++" "$1"; }
replay_fast-math() { "$work/replay-fast-math" "$1"; }

# refuses LABEL WORDS HEADER...
refuses() {
    printf '#include "%s"\n' "${@:3}" >"$work/refused.c"
    if compile gcc refused -c "$work/refused.c" 2>"$work/log" || ! grep -q "$2" "$work/log"; then
        fail "$1: expected a compiler error with '$2'"
    fi
    echo "ok  $1: does not compile"
}

test_exported_headers() {
    local preset header
    for preset in duellist:hero shinobi:shinobi; do
        header=${preset#*:}
        "$guardsmith" vectors "$samples/${preset%:*}.guard.json" "$work/hero.json" >/dev/null
        compile gcc replay-hero -include "$header.guard.h" "-DPRESET=guardsmith_preset_$header" runtimes/c/tests/replay.c
        check PASS "vectors, with the values of $header.guard.h" "$work/replay-hero" "$work/hero.json"
    done

    mkdir "$work/c/other"
    "$guardsmith" export "$samples/heavy.guard.json" "$work/c/other/hero.guard.h" >/dev/null
    refuses "two presets of one name" redefinition hero.guard.h other/hero.guard.h
    sed 's/NEWEST_VERSION 3/NEWEST_VERSION 2/' "$work/c/guardsmith.h" >"$work/c/other/old.h"
    refuses "a preset that is newer than the header" "guardsmith runtime c" other/old.h shinobi.guard.h
}

# Each edit is a slip that a port could make in a parry rule, and the vectors must catch it.
test_slips() {
    local slip edit
    mkdir "$work/slip"
    "$guardsmith" vectors "$samples/shinobi.guard.json" "$work/slip.json" >/dev/null
    while IFS='|' read -r slip edit; do
        sed "$edit" "$work/c/guardsmith.h" >"$work/slip/guardsmith.h"
        gcc -w -I "$work/slip" -o "$work/slip/replay" runtimes/c/tests/replay.c -lm
        check "FAIL .*, tick [0-9]*:" "$slip" "$work/slip/replay" "$work/slip.json"
    done <<'SLIPS'
the raise time comes out of the window|s/guard->rise_time + guardsmith_window/guardsmith_window/
a hit in the raise time is parried|s/ || guardsmith_is_rising(guard)//
the penalty is not in whole ticks|s/guardsmith_impl_whole_ticks(penalty, frame_time)/penalty/
penalties do not add up|s/guard->window_lost + //
a parry does not clear the penalty|s/guard->mash_wait = 0.0;//
the reset is a tick short|s/mash_reset + frame_time/mash_reset/
the reset is a tick long|s/mash_reset + frame_time/& * 2/
a parry counts for later rises|s/guard->parried_since_rise = false;//
a shorter stun replaces a longer|s/if (stun > guard->stun_left)//
a break leaves the stun|s/ = guard->stun_left = 0.0/ = 0.0/
a blow's own 0 counts as not set|s/ && own <= most/& \&\& own > 0/
an unparryable parry-only blow is blocked|s/blow.parry_only && !is_parry/blow.parry_only \&\& guard->state != GUARDSMITH_PARRY/
SLIPS
}

test_unreal_component() {
    local header
    for header in CoreMinimal.h Components/ActorComponent.h GameFramework/Actor.h GuardComponent.generated.h; do
        install -D runtimes/c/tests/unreal/stand_in.h "$work/c/$header"
    done
    compile g++ unreal runtimes/c/tests/unreal/drive.cpp "$manual/GuardComponent.cpp"
    check PASS "the manual's Unreal component, on a stand-in" "$work/unreal"
}

test_c() {
    .ci/install g++ cppcheck
    "$guardsmith" runtime c "$work/c" >/dev/null
    "$guardsmith" export "$samples/duellist.guard.json" "$work/c/hero.guard.h" >/dev/null
    "$guardsmith" export "$samples/heavy.guard.json" "$work/c/heavy.guard.h" >/dev/null
    "$guardsmith" export "$samples/shinobi.guard.json" "$work/c/shinobi.guard.h" >/dev/null
    "$guardsmith" export runtimes/c/tests/odd.guard.json "$work/c/2 odd-é.guard.h" >/dev/null
    cppcheck --quiet --error-exitcode=1 --enable=warning,style,portability -I "$work/c" -I "$manual" -UPRESET \
        runtimes/c/tests/*.c

    local build
    for build in gcc g++ fast-math; do
        compile "$build" "replay-$build" runtimes/c/tests/replay.c
        replayers+=("$build")
    done
    for build in gcc g++; do
        compile "$build" units runtimes/c/tests/units.c
        SAVED_GUARD=$samples/saves/2.c.bin check PASS "C tests, $build" "$work/units"
        compile "$build" record runtimes/c/tests/record.c
        check_recorder "$build" "$work/record"
    done
    test_exported_headers
    test_slips
    test_unreal_component
}
