# shellcheck shell=bash
# Installs what the checks need, if it is missing.

apt_install() {
    local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for package; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends "${missing[@]}"
}

# Takes a folder's name under target/, and the packages of conda-forge to put there.
conda_prefix() {
    [[ -d target/$1/bin ]] || micromamba create --yes --quiet --prefix "$PWD/target/$1" --channel conda-forge "${@:2}"
}

# Puts ruff, mypy, pytest and maturin on the PATH, with the zig that links the wheels.
python_linters() {
    local environment=$PWD/target/python-linters
    if [[ ! -x $environment/bin/python-zig ]]; then
        python3 -m venv "$environment"
        "$environment/bin/pip" install --quiet "ruff==0.17.8" "mypy==2.5.0" "pytest>=8,<10" "maturin==1.17.1" "ziglang==0.17.1"
    fi
    PATH=$environment/bin:$PATH
}

# Puts actionlint on the PATH.
workflow_linter() {
    conda_prefix actionlint actionlint
    PATH=$PATH:$PWD/target/actionlint/bin
}

# The packages are held against the program that MIME_SNIFF names, or else against a release build.
use_program() {
    [[ -n ${MIME_SNIFF:-} ]] || cargo build --release --features cli --target-dir target
    MIME_SNIFF=$(realpath "${MIME_SNIFF:-target/release/mime-sniff}")
    export MIME_SNIFF
}

# Puts the oldest Rust that Cargo.toml allows first on the PATH. It comes from conda-forge, with any
# other packages named.
oldest_rust() {
    local version toolchain
    version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    toolchain=rust-$version${1:+-cross}
    conda_prefix "$toolchain" "rust=$version" "$@"
    export PATH=$PWD/target/$toolchain/bin:$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}
