#!/usr/bin/env bash
# Real models with reference figures are kept beside the repository, not in it.
data=../shared/data
if [[ -d $data ]]; then
  npx tsx scripts/check-reference-models.ts "$data"
else
  echo "Skipped: there is no $data."
  exit "$SKIPPED"
fi
