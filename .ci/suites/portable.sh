#!/bin/bash
# With the oldest Rust that the workspace allows: checks the command, and runs the library's tests
# on aarch64 under qemu. The toolchain comes from conda-forge or, without micromamba, from rustup.
set -euo pipefail
cd "$(dirname "$0")/../.."

oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
target=aarch64-unknown-linux-gnu
packages=(qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross)
dpkg -s "${packages[@]}" >/dev/null 2>&1 ||
  { apt-get update -qq && apt-get install -y -qq "${packages[@]}"; }

if command -v micromamba >/dev/null; then
  tools=$PWD/target/rust-$oldest
  [ -x "$tools/bin/cargo" ] ||
    micromamba create -q -y -p "$tools" -c conda-forge --no-deps "rust=$oldest" \
      "rust-std-$target=$oldest" "rust-std-$(uname -m)-unknown-linux-gnu=$oldest"
  PATH=$tools/bin:$PATH
else
  rustup toolchain install "$oldest" --profile minimal --target "$target"
  export RUSTUP_TOOLCHAIN=$oldest
fi
rustc --version | grep "^rustc $oldest"

export CARGO_TARGET_DIR=target/portable CARGO_BUILD_TARGET=$target CARGO_INCREMENTAL=0
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu"
cargo check -q --locked -p hanoi-cli -p hanoi-py
cargo test -q --locked --tests -p hanoi -p hanoi-audit -p hanoi-core -p hanoi-search -p minplus
