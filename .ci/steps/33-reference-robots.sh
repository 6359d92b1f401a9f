#!/usr/bin/env bash
# Real robots, with the answers of Pinocchio and Coal, are kept beside the repository, not in it.
data=../shared/data
if [[ -d $data ]]; then
  npx tsx scripts/check-reference-robots.ts "$data"
else
  echo "Skipped: there is no $data."
  exit "$SKIPPED"
fi
