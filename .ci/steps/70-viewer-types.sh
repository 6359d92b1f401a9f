#!/usr/bin/env bash
npx tsc -p viewer
