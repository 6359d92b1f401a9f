#!/usr/bin/env bash
npx tsx scripts/check-rounding.ts
bash scripts/install-chromium.sh
npx tsx test/replay/engines.ts
