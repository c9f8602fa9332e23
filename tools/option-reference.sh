#!/usr/bin/env bash
# Writes the option reference from the plugins' own tables. Usage: option-reference.sh SOLVERHOST
set -euo pipefail

cat <<'END'
# Option reference

Every plugin that comes with the host, with its claims and options. `solverhost describe NAME` tells
more of one. `make reference` writes this page from the plugins' own tables.

END
# Without these two, no plugin of the user's own is found.
env -u HOME -u SOLVERHOST_PLUGIN_PATH "$1" describe --reference
