#!/usr/bin/env bash
bash scripts/install-chromium.sh
npx tsx test/io/browser.ts
