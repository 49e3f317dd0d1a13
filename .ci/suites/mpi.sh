#!/bin/bash
# Runs verify under Open MPI: any number of ranks gives the same proof, and faults end the job.
#
# Open MPI listens on every interface, so the runs are in a network namespace with only loopback.
set -euo pipefail

if [ "${1:-}" != --inside ]; then
  cd "$(dirname "$0")/../.."
  packages=(openmpi-bin libopenmpi-dev libclang-dev iproute2 procps)
  dpkg -s "${packages[@]}" >/dev/null 2>&1 ||
    { apt-get update -qq && apt-get install -y -qq "${packages[@]}"; }
  cargo clippy -q --locked --workspace --bin hanoi --features mpi -- -D warnings
  cargo build -q --locked --workspace --bin hanoi --features mpi
  private=(unshare --net)
  [ "$(id -u)" = 0 ] || private+=(--map-root-user)
  exec "${private[@]}" bash .ci/suites/mpi.sh --inside "$PWD/target/debug/hanoi"
fi

hanoi=$2
ip link set lo up
[ "$(ip -o link show up | wc -l)" = 1 ]
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch
mpirun=(timeout 100 mpirun --allow-run-as-root --oversubscribe --bind-to none
  --mca oob_tcp_if_include lo --mca btl "self,vader" --mca mpi_yield_when_idle 1)

fail() {
  echo "mpi: $*" >&2
  exit 1
}

verify() { "${mpirun[@]}" -n "$1" "$hanoi" verify --json "${@:2}"; }

echo "1, 2 and 3 ranks print the same and leave the same files"
for pegs_discs in "5 21" "4 24" "3 9"; do
  read -r pegs discs <<<"$pegs_discs"
  size=(--pegs "$pegs" --discs "$discs")
  "$hanoi" verify --json "${size[@]}" --dir "alone-$pegs" >"alone-$pegs.json"
  for ranks in 1 2 3; do
    verify "$ranks" "${size[@]}" --dir "$ranks-$pegs" | cmp - "alone-$pegs.json"
    diff -r "alone-$pegs" "$ranks-$pegs"
  done
done
"$hanoi" audit 3-5 | grep -q "^Accepted.* 21 discs"

echo "a counterexample is printed once, with exit status 1"
status=0
verify 3 --pegs 5 --discs 12 --beat 50 >beaten.json 2>/dev/null || status=$?
[ "$status" = 1 ] || fail "a counterexample gave exit status $status"
{ "$hanoi" verify --json --pegs 5 --discs 12 --beat 50 || true; } | cmp - beaten.json

echo "one rank's memory budget stops them all"
status=0
large=("$hanoi" verify --pegs 5 --discs 22 --dir stopped)
"${mpirun[@]}" -n 1 "${large[@]}" : -n 1 "${large[@]}" --memory 8M >stopped.txt 2>&1 || status=$?
[ "$status" = 3 ] || fail "a full budget gave exit status $status"
[ "$(grep -c "on rank 1, .* of memory.*proved for up to 20 discs" stopped.txt)" = 1 ] ||
  fail "a full budget said: $(cat stopped.txt)"

# Kills one of three ranks once a file is there, and resumes on two.
kill_and_resume() {
  local dir=$1 file=$2 size=("${@:3}") launcher
  "${mpirun[@]}" -n 3 "$hanoi" verify "${size[@]}" --dir "$dir" >killed.txt 2>&1 &
  launcher=$!
  until [ -e "$dir/$file" ]; do
    kill -0 "$launcher" || fail "the job ended before it could be killed: $(cat killed.txt)"
    sleep 0.01
  done
  kill -KILL "$(pgrep -n -P "$(pgrep -P "$launcher")")"
  local killed_at=$SECONDS
  ! wait "$launcher" || fail "a job that lost a rank ended well"
  [ $((SECONDS - killed_at)) -lt 20 ] || fail "a job that lost a rank did not end promptly"
  grep -q "signal 9" killed.txt || fail "a job that lost a rank said: $(cat killed.txt)"
  ! grep -q Verified killed.txt || fail "a job that lost a rank gave a verdict"
  verify 2 "${size[@]}" --dir "$dir" >resumed.json 2>resumed.txt
}

echo "a rank is killed, and the job resumes on other ranks"
kill_and_resume killed-5 5-pegs-21-discs-level-12.g --pegs 5 --discs 21
grep -q "going on from the corridor of 1" resumed.txt
cmp resumed.json alone-5.json
diff -r killed-5 alone-5
kill_and_resume killed-4 four-pegs.txt --pegs 4 --discs 24
cmp resumed.json alone-4.json
diff -r killed-4 alone-4
