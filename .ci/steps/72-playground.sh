#!/usr/bin/env bash
bash scripts/install-chromium.sh
npx tsx scripts/playground.ts --build
for browser in chromium firefox; do
  BROWSER=$browser npx tsx test/playground/browser.ts
  BROWSER=$browser npx tsx test/playground/lessons-browser.ts
done
npx tsx test/playground/game-browser.ts
