#!/usr/bin/env bash
npx tsx scripts/check-size.ts
