#!/bin/bash
# Lints the web page, checks its types, and uses it in Chromium against a real `hanoi serve`.
set -euo pipefail
cd "$(dirname "$0")/../.."

command -v chromium >/dev/null || { apt-get update -qq && apt-get install -y -qq chromium; }
cargo build -q --workspace --bin hanoi

cd crates/hanoi-web
npm ci --silent --no-audit --no-fund
npm run --silent lint
npm test --silent
