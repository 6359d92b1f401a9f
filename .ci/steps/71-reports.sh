#!/usr/bin/env bash
bash scripts/install-chromium.sh
REPORT_TESTS=all npx vitest run test/report/browser.test.ts
