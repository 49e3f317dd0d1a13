#!/bin/bash
# Keeps the fuzz targets compiling and tidy. fuzz/README.md says how to run them.
set -euo pipefail
cd "$(dirname "$0")/../../fuzz"

# The same versions as the main workspace, so that its checked libraries serve here too.
cp ../Cargo.lock .
cargo fmt --check
# Nothing is linked, so libFuzzer's C++ need not be built.
CUSTOM_LIBFUZZER_PATH=$PWD/libunused.a cargo clippy -q --target-dir ../target -- -D warnings
