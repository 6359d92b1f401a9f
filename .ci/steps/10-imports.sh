#!/usr/bin/env bash
npx tsx scripts/check-imports.ts
