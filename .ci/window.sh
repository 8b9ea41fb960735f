# Drives the real window under an X server. Sourced by scripts that run inside `xvfb-run`.
# The window's title says how the game stands, so that is what they check.

ghostwood=${GHOSTWOOD:-$PWD/target/debug/ghostwood}
scratch=$(mktemp -d)
game_pid=
window=
# Keeps the user's own levels and saves out of it.
export XDG_DATA_HOME=$scratch/data XDG_CONFIG_HOME=$scratch/config XDG_RUNTIME_DIR=$scratch
unset WAYLAND_DISPLAY
trap 'close_game; rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    cat "$scratch/log" >&2
    exit 1
}

close_game() {
    if [[ -n $game_pid ]]; then
        kill -KILL "$game_pid" 2>/dev/null || true
        wait "$game_pid" 2>/dev/null || true
    fi
    game_pid=
}

# open_game ARGUMENT...: starts the game in the scratch folder, away from the sources.
open_game() {
    close_game
    (cd "$scratch" && exec "$ghostwood" "$@") >"$scratch/log" 2>&1 <&0 &
    game_pid=$!
    until window=$(xdotool search --onlyvisible --pid "$game_pid" 2>/dev/null); do
        kill -0 "$game_pid" 2>/dev/null || fail "the game exited before opening a window"
        sleep 0.02
    done
    # With no window manager, nothing else gives it the keyboard.
    xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
}

title() {
    xdotool getwindowname "$window"
}

# expect TEXT: waits until the title contains it.
expect() {
    local -i deadline=$((SECONDS + 60))
    until [[ $(title) == *"$1"* ]]; do
        ((SECONDS < deadline)) || fail "expected '$1' in the title, which is '$(title)'"
        kill -0 "$game_pid" 2>/dev/null || fail "the game exited while waiting for '$1'"
        sleep 0.02
    done
}

press() {
    xdotool key --delay 15 "$@"
}

# wait_for_board KEY TEXT: makes a change that puts TEXT in the title, and undoes it. The title is set
# before the board is placed, and with no shader cache those first frames outlast any fixed pause.
wait_for_board() {
    local before
    before=$(title)
    press "$1"
    expect "$2"
    press ctrl+z
    expect "$before"
}

# point_at X Y: in pixels from the window's top left. The pause lets a slow frame see the move.
point_at() {
    xdotool mousemove --window "$window" "$1" "$2" sleep 0.3
}
