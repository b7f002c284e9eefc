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
