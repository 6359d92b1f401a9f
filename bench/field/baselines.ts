// What the support field is measured against.
import type { Vector } from '../../build/math/vector.js';

export interface Lookup {
  farthest(direction: Vector): number;
}

/** Tries every vertex. */
export class Scan implements Lookup {
  constructor(private readonly vertices: Float64Array) {}

  farthest({ x, y, z }: Vector): number {
    const { vertices } = this;
    let best = 0;
    let bestHeight = Number.NEGATIVE_INFINITY;
    for (let i = 0; i < vertices.length; i += 3) {
      const height = x * vertices[i] + y * vertices[i + 1] + z * vertices[i + 2];
      if (height > bestHeight) {
        bestHeight = height;
        best = i;
      }
    }
    return (best / 3) | 0;
  }
}

const STEPS = 180;

/** Answers sampled at 180 × 180 longitudes and latitudes, each with its position inline. */
export class LatitudeTable {
  /** Three single-precision coordinates and the vertex's index, for each sample. */
  readonly samples = new Float32Array(4 * STEPS * STEPS);

  constructor(vertices: Float64Array, exact: Lookup, direction: Vector) {
    for (let sample = 0; sample < STEPS * STEPS; sample++) {
      const longitude = (2 * Math.PI * Math.floor(sample / STEPS)) / STEPS - Math.PI;
      const polar = (Math.PI * (sample % STEPS)) / (STEPS - 1);
      direction.set(Math.sin(polar) * Math.cos(longitude), Math.sin(polar) * Math.sin(longitude), Math.cos(polar));
      const vertex = exact.farthest(direction);
      this.samples.set(vertices.subarray(3 * vertex, 3 * vertex + 3), 4 * sample);
      this.samples[4 * sample + 3] = vertex;
    }
  }
}

function longitudeOf({ x, y }: Vector): number {
  return (Math.atan2(y, x) + Math.PI) * (STEPS / (2 * Math.PI));
}

function polarOf({ x, y, z }: Vector): number {
  return Math.acos(z / Math.sqrt(x * x + y * y + z * z)) * ((STEPS - 1) / Math.PI);
}

/** Reads the table at the nearest sample: its fastest use, and its least accurate. */
export class NearestSample implements Lookup {
  constructor(private readonly samples: Float32Array) {}

  farthest(direction: Vector): number {
    const column = ((longitudeOf(direction) + 0.5) | 0) % STEPS;
    return this.samples[4 * (column * STEPS + ((polarOf(direction) + 0.5) | 0)) + 3] | 0;
  }
}

/** Takes the best of the four samples round the direction. */
export class FourSamples implements Lookup {
  constructor(private readonly samples: Float32Array) {}

  farthest(direction: Vector): number {
    const { samples } = this;
    const column = longitudeOf(direction) | 0;
    const row = Math.min(polarOf(direction) | 0, STEPS - 2);
    let best = 0;
    let bestHeight = Number.NEGATIVE_INFINITY;
    for (let corner = 0; corner < 4; corner++) {
      const i = 4 * (((column + (corner >> 1)) % STEPS) * STEPS + row + (corner & 1));
      const height = direction.x * samples[i] + direction.y * samples[i + 1] + direction.z * samples[i + 2];
      if (height > bestHeight) {
        bestHeight = height;
        best = i;
      }
    }
    return samples[best + 3] | 0;
  }
}
