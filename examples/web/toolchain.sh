# Sourced from this folder. Leaves on PATH a Rust that can build for the web.

has_web_target() {
    [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null)" ]
}

if ! has_web_target; then
    conda_rust=${XDG_CACHE_HOME:-$HOME/.cache}/plywise/rust-1.96.0
    if [ ! -x "$conda_rust/bin/rustc" ] && command -v micromamba >/dev/null; then
        echo "Installing Rust with the WebAssembly target from conda-forge, in $conda_rust" >&2
        micromamba create --yes --quiet --prefix "$conda_rust" --channel conda-forge \
            rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
    fi
    PATH=$conda_rust/bin:$PATH
fi
if ! has_web_target; then
    echo "Rust lacks the WebAssembly target. Add it: rustup target add wasm32-unknown-unknown" >&2
    exit 1
fi
export CARGO_TARGET_DIR=$PWD/target
