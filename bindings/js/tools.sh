# shellcheck shell=bash
# For the scripts here: installs Rust for WebAssembly and the npm tools, and enters this folder.

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit
source .ci/install.sh
root=$PWD

command -v npm >/dev/null || apt_install nodejs npm

# A fixed version, since the main entry's size depends on it.
toolchain=$root/target/rust-wasm-1.96
[[ -x $toolchain/bin/wasm-opt ]] ||
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge \
        rust=1.96 rust-std-wasm32-unknown-unknown binaryen=121

cd bindings/js || exit
[[ node_modules/.package-lock.json -nt package-lock.json ]] ||
    npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
PATH=$PWD/node_modules/.bin:$PATH
export CARGO_TARGET_DIR=$root/target/bindings-js

# Cargo, for WebAssembly. Paths of the machine that builds are kept out of the package.
wasm_cargo() {
    local flags=(
        -Ctarget-feature=+simd128
        "--remap-path-prefix=$root=."
        "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=."
        "${entry_flags[@]}"
    )
    PATH=$toolchain/bin:$PATH CARGO_BUILD_TARGET=wasm32-unknown-unknown CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc \
        CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1F' && echo "${flags[*]}") cargo "$@"
}
entry_flags=()
