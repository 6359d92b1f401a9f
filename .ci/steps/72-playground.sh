#!/usr/bin/env bash
bash scripts/install-chromium.sh
npx tsx scripts/playground.ts --build
npx tsx test/playground/browser.ts
