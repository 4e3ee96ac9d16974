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
    "$guardsmith" vectors "$samples/duellist.guard.json" "$work/hero.json" >/dev/null
    compile gcc replay-hero -include hero.guard.h -DPRESET=guardsmith_preset_hero runtimes/c/tests/replay.c
    check PASS "vectors, with an exported header's values" "$work/replay-hero" "$work/hero.json"

    mkdir "$work/c/other"
    "$guardsmith" export "$samples/heavy.guard.json" "$work/c/other/hero.guard.h" >/dev/null
    refuses "two presets of one name" redefinition hero.guard.h other/hero.guard.h
    sed 's/NEWEST_VERSION 2/NEWEST_VERSION 1/' "$work/c/guardsmith.h" >"$work/c/other/old.h"
    refuses "a preset that is newer than the header" "guardsmith runtime c" other/old.h hero.guard.h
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
        check PASS "C tests, $build" "$work/units"
        check_playtest_log "$build"
    done
    test_exported_headers
    test_unreal_component
}
