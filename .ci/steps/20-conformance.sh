#!/usr/bin/env bash
# The cases with proven answers are kept beside the repository, not in it.
suites=(3d hulls 2d 2d-casts)

runner=../shared/conformance/run.mjs
if [[ -f $runner ]]; then
  node "$runner" "${suites[@]}"
else
  echo "Skipped: there is no $runner."
fi
