// The cycloidal drive, in metres, and the pairs of its parts that a clash check has to measure.
import { fileURLToPath } from 'node:url';
import type { Part } from '../../build/io/model/model.js';
import { readModel } from '../../build/io/readers/read.js';
import { openSource } from '../../build/io/sources/source.js';

export const DATA = fileURLToPath(new URL('../../../shared/data/', import.meta.url));
export const CLEARANCE = 0.005;

export async function readParts(): Promise<Part[]> {
  return (await readModel(await openSource(`${DATA}meshes/cycloidal.glb`))).parts;
}

/** The index pairs of the boxes that come within the clearance on every axis. */
export function nearPairs(boxes: { min: number[]; max: number[] }[]): [number, number][] {
  return boxes.flatMap((a, i) =>
    boxes.flatMap((b, j): [number, number][] =>
      j > i && [0, 1, 2].every((k) => Math.max(a.min[k] - b.max[k], b.min[k] - a.max[k]) <= CLEARANCE) ? [[i, j]] : [],
    ),
  );
}

export function once<K, V>(make: (key: K) => V): (key: K) => V {
  const made = new Map<K, V>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as V;
  };
}
