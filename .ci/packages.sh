# Sourced by the scripts that install what they need on Debian or Ubuntu.

install_packages() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    local -a as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$@"
}
