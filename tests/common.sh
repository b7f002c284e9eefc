# Sourced by each suite. It moves to the repository's root and gives $SCRATCH, a folder outside it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
ROOT=$PWD
TARGET=${CARGO_TARGET_DIR:-$ROOT/target}
FULL=${FULL:-}
SCRATCH=$(mktemp -d)
trap 'rm -rf "$SCRATCH"' EXIT
# No test may touch the user's own tables.
export UR_CACHE_DIR=$SCRATCH/cache

fail() { echo "FAILED: $*" >&2; exit 1; }

# need CHECK PACKAGE...: installs Debian packages unless the command CHECK succeeds.
need() {
    local check=$1 as_root=()
    shift
    eval "$check" >/dev/null 2>&1 && return
    if ! command -v apt-get >/dev/null; then
        echo "The tests need what Debian calls $*; please install it." >&2
        return 1
    fi
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    echo "Installing $*"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# keeps_interface NAME: compares the listing on the standard input with tests/interface/NAME.txt. Each line of that
# file is a promise to users. With UPDATE=1 it gains the new lines, and still loses none.
keeps_interface() {
    local promised=$ROOT/tests/interface/$1.txt found=$SCRATCH/$1.interface
    LC_ALL=C sort -u >"$found"
    if LC_ALL=C comm -23 "$promised" "$found" | grep .; then
        fail "these lines of the $1 interface are gone or changed, which breaks users' programs"
    fi
    [[ -z ${UPDATE:-} ]] || cp "$found" "$promised"
    if LC_ALL=C comm -13 "$promised" "$found" | grep .; then
        fail "these lines of the $1 interface are new; to promise them, run the suite with UPDATE=1"
    fi
    echo "the $1 interface keeps its $(wc -l <"$promised") promises"
}

# gives_the_records COMMAND...: every language writes the same 10,000 seeded games, in every release.
gives_the_records() {
    local digest
    digest=$("$@" | sha256sum | cut -d ' ' -f 1)
    if [[ $digest != "$(cat "$ROOT/tests/records/sha256")" ]]; then
        fail "the records from '$*' have changed, to the digest $digest"
    fi
    echo "the seeded games give the same records as in the other languages"
}
