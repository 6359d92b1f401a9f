#!/usr/bin/env bash
# The cases with proven answers are kept beside the repository, not in it.
runner=../shared/conformance/run.mjs
if [[ -f $runner ]]; then
  node "$runner"
else
  echo "Skipped: there is no $runner."
  exit "$SKIPPED"
fi
