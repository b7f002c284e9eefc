# Sourced by each suite. It moves to the repository's root and gives $SCRATCH, a folder outside it.
set -Eeuo pipefail
shopt -s inherit_errexit
cd "$(dirname "${BASH_SOURCE[0]}")/.."
ROOT=$PWD
TARGET=$(realpath -m "${CARGO_TARGET_DIR:-target}")
FULL=${FULL:-}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
# Some commands fail in silence, so the shell names them.
SAY_WHAT_FAILED='echo "FAILED: status $? at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2'
trap "$SAY_WHAT_FAILED" ERR
# No test may touch the user's own tables or games.
export UR_CACHE_DIR=$SCRATCH/cache XDG_STATE_HOME=$SCRATCH/state
# Every count is made from this file, which has a line for each test.
export RESULTS=${RESULTS:-$SCRATCH/results}
touch "$RESULTS"

fail() { echo "FAILED: $*" >&2; exit 1; }

# record passed|failed|skipped NAME [REASON]
record() { printf '%s\t%s\t%s\n' "$1" "$2" "${3:-}" >>"$RESULTS"; }

# skip NAME REASON
skip() { record skipped "$1" "$2"; }

# needs_full NAME: without --full, ends the suite and records the rest of it as skipped.
needs_full() {
    [[ -n $FULL ]] && return
    skip "$1" "runs under tests/run --full"
    exit
}

# check NAME COMMAND...: one test, which fails at the command's first error. The suite goes on either way.
# Bash ignores errors inside anything that is itself a condition, so never call this before || or && or after `if`.
check() {
    local name=$1 status
    shift
    echo "--- $name"
    set +e
    trap - ERR
    (
        set -e
        trap "$SAY_WHAT_FAILED" ERR
        "$@"
    )
    status=$?
    set -e
    trap "$SAY_WHAT_FAILED" ERR
    if [[ $status -eq 0 ]]; then record passed "$name"; else record failed "$name" "status $status"; fi
}

# tally COMMAND...: records each test that `cargo test`, `node --test`, a Perl test file or pytest runs.
tally() { python3 "$ROOT/tests/tally.py" "$@"; }

# counts FILE...: sums up files of results.
counts() {
    awk -F '\t' '{ n[$1]++ } END { printf "%d passed, %d failed, %d skipped\n", n["passed"], n["failed"], n["skipped"] }' "$@"
}

# has OUTCOME FILE...: whether any test had this outcome.
has() { grep -q "^$1" "${@:2}"; }

# list OUTCOME FILE: the tests that had this outcome, and why.
list() {
    awk -F '\t' -v outcome="$1" '$1 == outcome { print "  " outcome ": " $2 ($3 ? " (" $3 ")" : "") }' "$2"
}

# need CHECK PACKAGE...: installs Debian packages unless the command CHECK succeeds.
need() {
    local check=$1 as_root=()
    shift
    eval "$check" >/dev/null 2>&1 && return
    command -v apt-get >/dev/null || fail "the tests need what Debian calls $*; please install it"
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    echo "Installing $*"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# from_conda NAME PACKAGE...: puts these packages of conda-forge on the PATH, or fails.
from_conda() {
    local prefix=$TARGET/conda-$1
    if [[ ! -f $prefix/installed ]]; then
        command -v micromamba >/dev/null || return
        rm -rf "$prefix"
        micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "${@:2}" >/dev/null || return
        touch "$prefix/installed"
    fi
    export PATH=$prefix/bin:$PATH
}

# with_rust_targets NAME TARGET...: puts on the PATH a Rust that has these targets, or fails.
with_rust_targets() {
    local targets=("${@:2}") libraries
    rustup target add "${targets[@]}" >/dev/null 2>&1 && return
    libraries=("${targets[@]/#/rust-std-}")
    from_conda "$1" rust=1.94 "${libraries[@]/%/=1.94}" || return
    export CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
}

# Puts the Python package's test tools on the PATH: those of the environment $VENV, or else of one that is made here.
need_python_tools() {
    local venv=${VENV:-$TARGET/python-venv} requirements=$ROOT/bindings/python/tests/requirements.txt
    if [[ -z ${VENV:-} ]] && ! cmp -s "$requirements" "$venv/installed"; then
        need "python3 -c 'import ensurepip'" python3 python3-venv
        python3 -m venv "$venv"
        "$venv/bin/pip" install --quiet --disable-pip-version-check --no-compile -r "$requirements"
        cp "$requirements" "$venv/installed"
    fi
    export PATH=$venv/bin:$PATH PYTHONPATH=$ROOT/bindings/python/python
}

# Chooses the crates and features that `cargo test --workspace` does, so that nothing is compiled a second time.
AS_TESTED=(--workspace --lib --test program)

# Builds $TARGET/debug/ur.
build_program() { cargo build --locked --quiet "${AS_TESTED[@]}"; }

build_extension() { "$ROOT/bindings/python/build-in-place" "${AS_TESTED[@]}"; }

# Builds the Perl distribution in place, in bindings/perl/blib.
build_perl() (
    need 'command -v make && command -v cc' build-essential
    need 'perl -MExtUtils::MakeMaker -MPod::Checker -e1' perl
    need 'perl -MTerm::ReadKey -e1' libterm-readkey-perl
    need 'command -v tmux' tmux
    cd "$ROOT/bindings/perl"
    # A Makefile left by another commit may be unable to clean, and is about to be replaced.
    [[ ! -f Makefile ]] || make --silent clean >/dev/null 2>&1 || true
    CARGO_TARGET_DIR=$TARGET perl Makefile.PL OPTIMIZE='-O2 -g -Wall -Wextra -Werror' >/dev/null
    make --silent >/dev/null
)

# examples LANGUAGE PAGE...: writes each example of these pages in `c` or `js` into the current folder.
examples() {
    local page
    for page in "${@:2}"; do
        awk -v name="$(basename "$page" .md)" -v language="$1" '
            /^```/ { file = $0 == "```" language ? name "-example-" ++count "." language : ""; next }
            file { print > file }' "$page"
    done
}

# keeps_interface NAME COMMAND...: compares what the command lists with tests/interface/NAME.txt. Each line of that
# file is a promise to users. With UPDATE=1 it gains the new lines, and still loses none.
keeps_interface() {
    local promised=$ROOT/tests/interface/$1.txt found=$SCRATCH/$1.interface gone new
    "${@:2}" | LC_ALL=C sort -u >"$found"
    gone=$(LC_ALL=C comm --check-order -23 "$promised" "$found")
    [[ -z $gone ]] || fail "these lines of the $1 interface are gone or changed, which breaks users' programs:"$'\n'"$gone"
    [[ -z ${UPDATE:-} ]] || cp "$found" "$promised"
    new=$(LC_ALL=C comm -13 "$promised" "$found")
    [[ -z $new ]] || fail "these lines of the $1 interface are new; to promise them, run with UPDATE=1:"$'\n'"$new"
    echo "the $1 interface keeps its $(wc -l <"$promised") promises"
}

# gives_the_records COMMAND...: every language writes the same 10,000 seeded games, in every release.
gives_the_records() {
    local digest
    digest=$("$@" | sha256sum | cut -d ' ' -f 1)
    if [[ $digest != "$(cat "$ROOT/tests/records/sha256")" ]]; then
        fail "the records from '$*' have changed, to the digest $digest"
    fi
}
