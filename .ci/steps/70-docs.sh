#!/usr/bin/env bash
npx tsx scripts/check-docs.ts
