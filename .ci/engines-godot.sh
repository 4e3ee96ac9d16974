# shellcheck shell=bash disable=SC2154 # .ci/engines sources this file, and sets its variables.

gdtoolkit=$target/gdtoolkit-4.5.0

install_godot() {
    .ci/install godot3-server python3-venv
    "$target/godot-4/godot" --headless --version &>/dev/null || .ci/unpack-godot "$target/godot-4"
    "$target/godot-4/godot" --headless --version
    if ! "$gdtoolkit/bin/gdlint" --version &>/dev/null; then
        python3 -m venv --clear "$gdtoolkit"
        "$gdtoolkit/bin/pip" install --quiet --disable-pip-version-check gdtoolkit==4.5.0
    fi
}

# godot 3|4 ARGUMENT...
# It hangs after some script errors, and keeps its settings in the user's folders.
godot() {
    local program=(godot3-server)
    (($1 == 3)) || program=("$target/godot-4/godot" --headless)
    XDG_DATA_HOME=$work XDG_CONFIG_HOME=$work XDG_CACHE_HOME=$work SAMPLES=$samples SCRATCH=$work/scratch.json \
        timeout 120 "${program[@]}" --path "$work/godot$1" "${@:2}"
}

replay_godot3() { VECTORS=$1 godot 3 -s guardsmith/tests/replay.gd; }
replay_godot4() { VECTORS=$1 godot 4 -s guardsmith/tests/replay.gd; }

# A game that was set up as the manual says.
make_godot_project() {
    local dir=$work/godot$1
    mkdir "$dir"
    sed "s/^config_version=.*/config_version=$(($1 + 1))/" runtimes/godot/project.godot >"$dir/project.godot"
    "$guardsmith" runtime godot "$dir/guardsmith" >/dev/null
    "$guardsmith" export "$samples/duellist.guard.json" "$dir/hero.guard.json" >/dev/null
    sed "s/guard_loader_4/guard_loader_$1/" "$manual/defender.gd" >"$dir/defender.gd"
    # Godot 3 alone warns of an unused result, and set_values cannot refuse what the loader accepted.
    (($1 == 4)) || sed -i '1i # warning-ignore-all:return_value_discarded' "$dir/defender.gd"
    cp -r runtimes/godot/tests "$dir/guardsmith"
}

# Godot checks the types, and the project makes its warnings errors.
type_check_gdscript() {
    local script
    for script in guardsmith/guard.gd "guardsmith/guard_loader_$1.gd"; do
        if ! godot "$1" --check-only -s "$script" >"$work/log" 2>&1 </dev/null || grep -q "SCRIPT ERROR" "$work/log"; then
            fail "$script: $(<"$work/log")"
        fi
    done
    printf 'func f() -> void:\n\tvar unused: int = 1\n' >"$work/godot$1/warns.gd"
    godot "$1" --check-only -s warns.gd >"$work/log" 2>&1 </dev/null || true
    grep -qi 'warning treated as error' "$work/log" || fail "Godot $1 let a warning pass"
}

test_godot() {
    install_godot
    "$gdtoolkit/bin/gdlint" runtimes/godot "$manual"/*.gd
    "$gdtoolkit/bin/gdformat" --check runtimes/godot "$manual"/*.gd
    local version
    for version in 4 3; do
        make_godot_project "$version"
        type_check_gdscript "$version"
        check PASS "Godot $version tests" godot "$version" -s guardsmith/tests/units.gd
        check PASS "Godot $version loader" godot "$version" -s guardsmith/tests/loading.gd
        check PASS "the manual's script in a Godot $version scene" godot "$version" -s guardsmith/tests/scene.gd
        replayers+=("godot$version")
    done
    cp "$manual/playtest_log.gd" "$work/godot4"
    check PASS "the manual's log in Godot 4" godot 4 -s guardsmith/tests/playtest.gd
    check_playtest_log godot4
}
