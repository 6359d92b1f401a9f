#!/usr/bin/env bash
# What is released: the API against its report, the reference, and the tarball in three kinds of project.
scripts/install-chromium.sh
npm run --silent api
npm run --silent --ignore-scripts reference
npx tsc -p tools
npx tsx test/package/consumers.ts
