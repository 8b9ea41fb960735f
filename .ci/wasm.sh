# Sourced by the scripts that build for a browser. It puts a Rust that can do so on the PATH.

readonly TARGET=wasm32-unknown-unknown

# Where rustup cannot add the target, conda-forge has a Rust that comes with it.
if [[ ! -d $(rustc --print target-libdir --target $TARGET) ]] && ! timeout 60 rustup target add $TARGET; then
    wasm_rust=${CARGO_TARGET_DIR:-$PWD/target}/rust
    [[ -x $wasm_rust/bin/cargo ]] ||
        micromamba create -y -p "$wasm_rust" -c conda-forge rust=1.96.0 "rust-std-$TARGET=1.96.0"
    PATH=$wasm_rust/bin:$PATH
fi
