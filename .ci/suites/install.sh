#!/bin/bash
# Installs the committed product in the four ways that users do, and runs each outside the checkout.
#
# The builds are not optimised, to save time. OPT_LEVEL=3 makes them what users get.
set -euo pipefail
cd "$(dirname "$0")/../.."

checkout=$PWD
export CARGO_TARGET_DIR=$checkout/target/install CARGO_PROFILE_RELEASE_OPT_LEVEL=${OPT_LEVEL:-0}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
git clone -q "$checkout" "$scratch/source"
url=file://$scratch/source
cd "$scratch"

# Proves and audits a size, and fetches the page that is built into the program.
try() {
  local hanoi=$1 folder server address
  folder=$(mktemp -d -p "$scratch")
  "$hanoi" verify --pegs 5 --discs 15 --dir "$folder/proof" >/dev/null
  "$hanoi" audit "$folder/proof" | grep "^Accepted.* 15 discs (71 moves)"
  "$hanoi" serve --port 0 --dir "$folder/page" >"$folder/said" 2>&1 &
  server=$!
  until address=$(grep -m1 -o 'http://[0-9.:]*' "$folder/said"); do kill -0 "$server" && sleep 0.1; done
  python3 -c 'import sys, urllib.request as web; assert b"<html" in web.urlopen(sys.argv[1]).read()' "$address" ||
    { kill "$server" && exit 1; }
  kill "$server"
}

try_python() {
  python3 -m venv "$1"
  "$1/bin/pip" install -q --disable-pip-version-check "$2"
  "$1/bin/python" -c 'import hanoi; assert hanoi.verify(pegs=5, discs=15).verified; hanoi.matrices(discs=3)'
  try "$1/bin/hanoi"
}

echo "cargo install from a git URL"
cargo install -q --locked --git "$url" --root from-git hanoi-cli
try from-git/bin/hanoi

echo "cargo install from the packaged crates"
rm -rf "$CARGO_TARGET_DIR/package"
cargo package -q --locked --no-verify --manifest-path source/Cargo.toml --workspace --exclude hanoi-bench --exclude hanoi-py
mkdir -p crates/.cargo
echo "[patch.crates-io]" >crates/.cargo/config.toml
for package in "$CARGO_TARGET_DIR"/package/*.crate; do
  tar -xmzf "$package" -C crates
  folder=$(basename "$package" .crate)
  [ -s "crates/$folder/LICENSE-MIT" ]
  [[ $folder == hanoi-cli-* ]] || echo "${folder%-*}.path = \"$folder\"" >>crates/.cargo/config.toml
done
# The first command points the lock file at the unpacked crates, and leaves its other versions alone.
(cd crates/hanoi-cli-* && cargo fetch -q && cargo install -q --locked --path . --root ../../from-crates)
rm -r crates
try from-crates/bin/hanoi

echo "pip install from a git URL"
try_python from-pip "git+$url"

echo "pip install from a wheel, itself built from the source distribution"
from-pip/bin/pip install -q --disable-pip-version-check build
from-pip/bin/python -m build --outdir dist source >build.log 2>&1 || { cat build.log && exit 1; }
try_python from-wheel dist/hanoi-*.whl
