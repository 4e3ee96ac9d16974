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
    cp "$manual/defender.gd" "$dir"
    # Godot 3 alone warns of an unused result, and set_values cannot refuse what the loader accepted.
    (($1 == 4)) || sed -i -e 's/loader_4/loader_3/; s/@export/export/; s/process_physics_priority/process_priority/' \
        -e '1i # warning-ignore-all:return_value_discarded' "$dir/defender.gd"
    cp -r runtimes/godot/tests "$dir/guardsmith"
}

# Godot checks the types, and the project makes its warnings errors.
type_check_gdscript() {
    local script
    for script in guardsmith/guard.gd guardsmith/guard_recorder.gd "guardsmith/guard_loader_$1.gd"; do
        if ! godot "$1" --check-only -s "$script" >"$work/log" 2>&1 </dev/null || grep -q "SCRIPT ERROR" "$work/log"; then
            fail "$script: $(<"$work/log")"
        fi
    done
    printf 'func f() -> void:\n\tvar unused: int = 1\n' >"$work/godot$1/warns.gd"
    godot "$1" --check-only -s warns.gd >"$work/log" 2>&1 </dev/null || true
    grep -qi 'warning treated as error' "$work/log" || fail "Godot $1 let a warning pass"
}

# Leaves the log in $work/duel.csv.
play_duel() {
    run_until_killed "the duel" godot 4 --path "$work/duel" --fixed-fps 60 -s duel.gd
    mv "$work"/godot/app_userdata/Duel/playtests/*.csv "$work/duel.csv"
}

# The whole loop: a scene's animations time its attacks, its log brings them in, and a change to them is noticed.
test_duel() {
    local dir=$work/duel tuning=$work/duel.tuning.ron status=0 script timings
    cp -r runtimes/godot/duel "$dir"
    cp runtimes/godot/tests/duel.gd "$dir"
    for script in attacker.gd defender.gd; do
        diff "$dir/$script" "$manual/$script" || fail "the manual's $script is not the scene's"
    done
    "$guardsmith" runtime godot "$dir/guardsmith" >/dev/null
    "$guardsmith" export "$samples/shinobi.guard.json" "$dir/hero.guard.json" >/dev/null
    play_duel
    expect_no_mismatch "the duel" "$dir/hero.guard.json" "$work/duel.csv"
    "$guardsmith" import "$dir/hero.guard.json" "$work/duel.csv" "$tuning" >/dev/null
    "$guardsmith" export "$tuning" "$work/duel.moves.json" --moves >/dev/null
    timings=$(jq -c '[.enemies[] | .name, (.moves | sort_by(.name)[] |
        [.name, .startupTicks, .damage, .guardDamage, (.followUps[] | .afterTicks, .damage), .activeTicks + .recoveryTicks])]' \
        "$work/duel.moves.json")
    [[ $timings == '["Knight",["Flurry",21,10,10,15,14,24],["Slash",28,22,30,26]]' ]] || fail "the duel came in as $timings"
    "$guardsmith" import "$tuning" "$work/duel.csv" --check >"$work/log" || fail "the duel's own log differs: $(<"$work/log")"
    echo "ok  the duel's log gives its timings to the tick"

    sed -i 's/PackedFloat32Array(0.466667)/PackedFloat32Array(0.45)/' "$dir/duel.tscn"
    play_duel
    "$guardsmith" import "$tuning" "$work/duel.csv" --check >"$work/log" 2>&1 || status=$?
    if [[ $status != 1 ]] || ! grep -q 'Slash.*28 f.*27 f' "$work/log" || grep -q 'Knight: Flurry' "$work/log"; then
        fail "a key that moved by a tick gave status $status: $(<"$work/log")"
    fi
    echo "ok  a key that moved by a tick fails the check"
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
        check_recorder "Godot $version" godot "$version" -s guardsmith/tests/record.gd
        replayers+=("godot$version")
    done
    test_duel
}
