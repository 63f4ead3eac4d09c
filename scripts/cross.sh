# shellcheck shell=bash
# Sourced, from the repository's root, by the scripts that build for another target.

source scripts/install.sh

WINDOWS_TARGET=x86_64-pc-windows-msvc
MACOS_TARGET=aarch64-apple-darwin
WEB_TARGET=wasm32-unknown-unknown
# Separate, so that a build for the web can run beside a native one.
# shellcheck disable=SC2034 # The scripts that source this file use it.
WEB_BUILD_DIRECTORY=$PWD/target/web-build

# The latest version for which conda-forge has cross standard libraries. A standard library works
# only with the compiler that built it, so that compiler is installed too.
CROSS_RUST_VERSION=1.96.0
CROSS_TOOLCHAIN=$PWD/target/cross-toolchain-$CROSS_RUST_VERSION

# select_target TARGET
# Sets the target of `run_cross_cargo`. If the default toolchain has no standard library for TARGET,
# this puts conda-forge's toolchain first on PATH, and installs it if necessary.
select_target() {
    CROSS_FLAGS=(--locked --target "$1")
    if [[ -d $(rustc --print target-libdir --target "$1") ]]; then
        return
    fi
    if [[ ! -d $CROSS_TOOLCHAIN/lib/rustlib/$1 ]]; then
        install_cross_toolchain "$1"
    fi
    PATH=$CROSS_TOOLCHAIN/bin:$PATH
    CROSS_FLAGS+=(--ignore-rust-version)
}

# install_cross_toolchain TARGET
# Installs the compiler with the standard libraries of all targets. TARGET is for error messages.
install_cross_toolchain() {
    if ! command -v micromamba >/dev/null; then
        log_message "no standard library for $1: run \`rustup target add $1\`, or install micromamba"
        exit 1
    fi
    log_message "installing Rust $CROSS_RUST_VERSION in $CROSS_TOOLCHAIN"
    local host output
    host=$(rustc --print host-tuple)
    local packages=(rust rust-std-{"$host","$WINDOWS_TARGET","$MACOS_TARGET","$WEB_TARGET"})
    # --quiet would also hide the cause of a failure.
    if ! output=$(micromamba create --yes --no-deps --prefix "$CROSS_TOOLCHAIN" \
        --channel conda-forge "${packages[@]/%/=$CROSS_RUST_VERSION}" 2>&1); then
        log_message "cannot install a toolchain for $1:"$'\n'"$output"
        exit 1
    fi
}

# run_cross_cargo COMMAND [ARGUMENT...]
run_cross_cargo() {
    cargo "$1" "${CROSS_FLAGS[@]}" "${@:2}"
}
