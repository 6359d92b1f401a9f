#!/usr/bin/env bash
# The real WGSL kernels on Chromium's software adapter, in Node and in Chromium, and workers and SIMD lanes in the browser.
scripts/install-chromium.sh
# Without --save-dev, npm skips a package that is an optional peer.
npm install --no-save --save-dev --ignore-scripts --prefer-offline --no-audit --no-fund --loglevel=error webgpu@0.6
export VK_ICD_FILENAMES=/usr/lib/chromium/vk_swiftshader_icd.json
BATCH_TESTS=all npx vitest run test/batch/webgpu.test.ts test/batch/browser.test.ts
npx tsx scripts/check-simd.ts
npx tsx examples/batch.ts
