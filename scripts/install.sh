# shellcheck shell=bash
# Sourced by the other scripts. Package names are those of Debian and Ubuntu.

# The packages needed to build and run the arcade.
ARCADE_PACKAGES=(
    gcc libc6-dev pkg-config libasound2-dev libudev-dev libssl-dev ca-certificates
    libgl1 libegl1 libegl-mesa0 libglx-mesa0 libgl1-mesa-dri
    libx11-xcb1 libxcursor1 libxi6 libxkbcommon-x11-0
)

log_message() {
    echo "onedraw: $*" >&2
}

run_as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages NAME...
# Installs the missing packages. Without apt, it only prints the list.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        log_message "this needs your system's equivalents of these Debian packages: $*"
        return
    fi
    local package missing=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f='${db:Status-Abbrev}' "$package" 2>/dev/null) != *ii* ]]; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} > 0)); then
        log_message "installing ${missing[*]}"
        # To stderr, so that a script's own output can be piped.
        run_as_root apt-get update -qq >&2
        run_as_root env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" >&2
    fi
}

require_cargo() {
    # A shell that was started before rustup ran does not have this directory on PATH.
    PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    if ! command -v cargo >/dev/null; then
        log_message "Rust is missing: install it from https://rustup.rs and run this again"
        exit 1
    fi
}

# prepare [NAME...]
# Checks that Rust is installed, and installs the arcade's packages and each NAME.
prepare() {
    require_cargo
    install_packages "${ARCADE_PACKAGES[@]}" "$@"
}
