#!/bin/bash
# Reads the graph exports and distance tables back with networkx, NumPy and Graphviz.
set -euo pipefail
cd "$(dirname "$0")/../.."

command -v dot >/dev/null || { apt-get update -qq && apt-get install -y -qq graphviz; }
tools=target/exports-venv
python3 -m venv "$tools"
"$tools/bin/pip" install -q networkx numpy pytest ruff
cargo build -q --workspace --bin hanoi

tests=crates/hanoi-cli/tests/exports
"$tools/bin/ruff" check -q --no-cache "$tests"
"$tools/bin/ruff" format -q --no-cache --check "$tests"
PATH="$PWD/target/debug:$PATH" "$tools/bin/python" -B -m pytest -q -p no:cacheprovider "$tests"
