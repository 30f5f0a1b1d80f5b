# shellcheck shell=bash
# Puts the pinned Rust and Node on the PATH, and installs them and the npm packages if need be. It is sourced in
# crates/basic-web, and needs micromamba.

web_target=$(cd ../.. && pwd)/target/web
web_pins=(rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 nodejs=22 xz=5)

if [ "$(cat "$web_target/tools/pins" 2>/dev/null)" != "${web_pins[*]}" ]; then
    micromamba create --yes --quiet --prefix "$web_target/tools" --channel conda-forge "${web_pins[@]}"
    echo "${web_pins[*]}" >"$web_target/tools/pins"
fi
export PATH=$web_target/tools/bin:$PWD/node_modules/.bin:$PATH CARGO_TARGET_DIR=$web_target
[ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --ignore-scripts

# Runs a command of cargo's for WebAssembly, with the profiles of profiles.toml.
wasm_cargo() {
    # No path of this computer goes into the page. The stack is as deep as a native one.
    local flags=(-Clink-arg=-zstack-size=8388608 "--remap-path-prefix=$web_target/tools=") registry
    # The reader of pictures needs the vector instructions, and a page has no use for saved states.
    flags+=(-Ctarget-feature=+simd128 --cfg without_states)
    cargo fetch --quiet --locked --target wasm32-unknown-unknown
    for registry in "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*; do flags+=("--remap-path-prefix=$registry/="); done
    CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
        cargo "$@" --quiet --locked --target wasm32-unknown-unknown --config profiles.toml
}

# build_module CRATE PROFILE NAME writes a crate's WebAssembly to build/, with its bindings and their types.
build_module() {
    wasm_cargo rustc --package "$1" --lib --crate-type cdylib --profile "$2"
    cargo run --quiet --locked --manifest-path ../../.tools/bindgen/Cargo.toml --target-dir "$web_target/bindgen" -- \
        "$web_target/wasm32-unknown-unknown/$2/${1//-/_}.wasm" build "$3"
}

# The crates that go into the page, in a format of `cargo tree`.
page_crates() {
    cargo tree --quiet --locked --target wasm32-unknown-unknown --edges normal,no-proc-macro --prefix none \
        --package basic-web --package basic-web-ocr --no-dedupe --format "$1" | grep . | LC_ALL=C sort -u
}

# A digest of all that goes into the page. Unlike the page's own bytes, it is the same on every computer.
sources_digest() {
    local crates folders
    crates=$(page_crates '{p}')
    mapfile -t folders < <(sed -n 's/.* (\(\/.*\))$/\1/p' <<<"$crates")
    {
        grep -v ' (/' <<<"$crates"
        git ls-files -z --cached --others --exclude-standard --deduplicate -- "${folders[@]}" |
            grep -zvE '(^|/)(tests|benches|examples|built|trainer)/|(^|/)tests\.rs$|\.md$|\.config\.' | LC_ALL=C sort -z |
            while IFS= read -r -d '' file; do [ ! -f "$file" ] || printf '%s\0' "$file"; done | xargs -0 sha256sum
    } | sha256sum | cut -d' ' -f1
}
