# shellcheck shell=bash
# For the scripts here: installs the npm tools and Rust for WebAssembly, and enters this folder.
# It must also run in macOS's Bash 3.2 and in Git Bash on Windows.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
root=$PWD
export npm_config_update_notifier=false

# Installs what the lock file of the current folder lists, unless that is there.
npm_install() {
    [[ node_modules/.package-lock.json -nt package-lock.json ]] ||
        npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
}

# A Rust that lacks the target may have no rustup to add it with.
if [[ ! -d $(rustc --print target-libdir --target wasm32-unknown-unknown) ]]; then
    toolchain=$root/target/rust-wasm-1.96
    if [[ ! -x $toolchain/bin/cargo ]]; then
        command -v micromamba >/dev/null || { echo "run: rustup target add wasm32-unknown-unknown" >&2 && exit 2; }
        micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge rust=1.96 rust-std-wasm32-unknown-unknown
    fi
    export PATH=$toolchain/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
fi

cd bindings/js || exit
npm_install
PATH=$PWD/node_modules/.bin:$PATH
export CARGO_TARGET_DIR=../../target/bindings-js CARGO_BUILD_TARGET=wasm32-unknown-unknown
