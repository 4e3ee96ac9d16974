# shellcheck shell=bash
# The pictures of the window that the manual shows and CI holds. Each is of a window at rest, so it is the same every time.
# shellcheck source=scripts/window.sh
source scripts/window.sh

# open_fresh WIDTH HEIGHT [BUNDLED_TUNING]
open_fresh() {
    kill_editor
    rm -rf "$GUARDSMITH_DATA_DIR"
    start_editor ${3:+"$PWD/presets/$3.tuning.ron"}
    xdotool windowsize "$window" "$1" "$2"
    settle
}

shoot() {
    rest_pointer
    settle
    import -window "$window" -strip "$pictures/$1.png"
}

# shoot_scenes FOLDER
shoot_scenes() {
    pictures=$1

    # A few attacks in, so that the stage has something to show.
    open_fresh 1440 900
    press k k k k period period period
    shoot tune
    press b
    drag_parry_window 150
    shoot compare

    open_fresh 1280 720
    press 4
    click 470 52
    shoot fair
    click 360 52
    shoot review
    press t 2
    shoot enemies

    open_fresh 1280 720 prison-guard
    press 3
    shoot play

    WINIT_X11_SCALE_FACTOR=2 open_fresh 2560 1440 crowd
    press ctrl+shift+l
    shoot light-200
}
