# shellcheck shell=bash
# Drives the real editor on a virtual display. The scripts that source it set $guardsmith.
# Needs xvfb, xdotool and an OpenGL driver; .ci/install gets them on Debian.

work=$(mktemp -d)
editor_pid=
export GUARDSMITH_DATA_DIR=$work/data GUARDSMITH_TYPED_PATHS=1
unset WAYLAND_DISPLAY

fail() {
    echo "window: $*" >&2
    cat "$work/editor.log" >&2
    [[ -z $editor_pid ]] || echo "title: $(xdotool getwindowname "${window:-}")" >&2
    find "$work" -maxdepth 3 -type f -printf '%P (%s bytes)\n' >&2
    exit 1
}

# wait_for DESCRIPTION COMMAND...
wait_for() {
    local deadline=$((SECONDS + 600))
    until "${@:2}" &>/dev/null; do
        ((SECONDS < deadline)) || fail "gave up waiting for $1"
        sleep 0.1
    done
}

kill_editor() {
    [[ -z $editor_pid ]] || { kill -KILL "$editor_pid" && wait "$editor_pid"; } 2>/dev/null || true
    editor_pid=
}

# start_display [XVFB_ARGUMENT]...
# shellcheck disable=SC2120
start_display() {
    [[ -z ${xvfb_pid:-} ]] || kill "$xvfb_pid"
    rm -f "$work/display"
    Xvfb -displayfd 3 -screen 0 2880x1800x24 -nolisten tcp -noreset "$@" 3>"$work/display" &>/dev/null &
    xvfb_pid=$!
    wait_for "a display" test -s "$work/display"
    DISPLAY=:$(<"$work/display")
    export DISPLAY
}

clean_up() {
    kill_editor
    kill "$xvfb_pid"
    rm -rf "$work"
}

: >"$work/editor.log"
trap clean_up EXIT
start_display

# shellcheck disable=SC2016
manuals_moves() { sed -n '/^```csv/,/^```$/{/^```/!p}' docs/first-tuning.md; }

# Wine 8 keeps waking a winit program's main thread for a repaint that is done, so there only the others count.
# They include the ones that draw.
thread_stats() {
    local thread
    for thread in "/proc/$editor_pid"/task/*; do
        [[ -n ${UNDER_WINE:-} && ${thread##*/} == "$editor_pid" ]] || sed 's/.*) //' "$thread/stat"
    done
}

cpu_ticks() { thread_stats | awk '{ ticks += $12 + $13 } END { print ticks + 0 }'; }

# A thread that waits for a core (R) or for the disk (D) uses no time, and yet has work to do.
is_asleep() { thread_stats | awk '/^[RD]/ { busy = 1 } END { exit busy }'; }

is_idle() {
    local before
    is_asleep || return
    before=$(cpu_ticks)
    sleep 0.7
    is_asleep && (($(cpu_ticks) - before <= 1))
}

# Waits until the background work is done and the window has stopped drawing.
settle() { wait_for "the editor to go idle" is_idle; }

# start_editor [ARGUMENT]...
start_editor() {
    kill_editor
    (cd "$work" && exec "${guardsmith:?}" "$@" >>"$work/editor.log" 2>&1) &
    editor_pid=$!
    wait_for "the window" xdotool search --onlyvisible --pid "$editor_pid" --name Guardsmith
    window=$(xdotool search --onlyvisible --pid "$editor_pid" --name Guardsmith | head -n 1)
    # With no window manager, keys arrive only after the focus is set by hand.
    xdotool windowmove "$window" 0 0 windowfocus "$window"
    rest_pointer
    settle
}

rest_pointer() { xdotool mousemove 2870 1790; }

title_is() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }

# Input waits until the last has been dealt with, so that a slow machine never takes two in one frame.
send() {
    settle
    xdotool "$@"
}

press() {
    local key
    for key in "$@"; do
        send key "$key"
    done
}

# Replaces what a focused field holds, and confirms it.
enter() {
    press ctrl+a
    send type "$1"
    press Return
}

click() {
    send mousemove "$1" "$2"
    send click 1
}

drag() {
    send mousemove "$1" "$2"
    send mousedown 1
    send mousemove "$3" "$4"
    send mouseup 1
}

# drag_parry_window X: the first slider is always at the window's top left, where the screenshots hold it.
drag_parry_window() { drag 93 79 "$1" 79; }
