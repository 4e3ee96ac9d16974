# shellcheck shell=bash disable=SC2154 # .ci/engines sources this file, and sets its variables.

replay_rust() { "$work/replay-rust" "$1"; }

test_rust() {
    local package=(--package guardsmith-runtime --target-dir "$target") feature fragment program
    # `cargo test` turns every feature on, so each is checked alone here.
    for feature in "" json ron serde std; do
        cargo clippy --locked "${package[@]}" --features "$feature" -- -D warnings
    done
    cargo package "${package[@]}" --allow-dirty

    cargo build --locked "${package[@]}" --lib --example replay --features json,serde,std
    cp "$target/debug/examples/replay" "$work/replay-rust"
    replayers+=(rust)

    for fragment in health dodge; do sed -i -e '1i {' -e '$a }' "$manual/$fragment.rs"; done
    for program in manual record; do
        MANUAL=$manual CLIPPY_CONF_DIR=runtimes clippy-driver --edition 2024 -D warnings -A unused_variables \
            -L "$target/debug/deps" --extern guardsmith_runtime="$target/debug/libguardsmith_runtime.rlib" \
            "$samples/$program.rs" -o "$work/$program-rust"
    done
    check PASS "the manual's Rust" "$work/manual-rust"
    check_recorder rust "$work/record-rust"
}

test_bevy() {
    local crate=(--manifest-path runtimes/bevy/Cargo.toml)
    cargo fmt "${crate[@]}" --check
    cargo clippy "${crate[@]}" --target-dir "$target/bevy" --locked --all-targets -- -D warnings
    cargo test "${crate[@]}" --target-dir "$target/bevy" --locked
}
