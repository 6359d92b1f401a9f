import { gridMesh } from '../support/meshes.ts';
import { cross, dot, subtract } from '../support/vectors.ts';

/** A square sheet whose far part curls back as `fold` goes from 0 to 1, and from about 0.7 dips through the rest. */
export const cloth = (cells, fold) =>
  gridMesh(cells, cells, (u, v) => {
    const angle = Math.min(Math.max(u - 0.5, 0) / 0.15, 1) * fold * 4.2;
    const radius = 0.15 / (4.2 * fold || 1);
    const past = Math.max(u - 0.65, 0);
    const x = fold ? Math.min(u, 0.5) + radius * Math.sin(angle) + past * Math.cos(angle) : u;
    return [
      x + 0.003 * Math.sin(7 * v),
      radius * (1 - Math.cos(angle)) + past * Math.sin(angle) + 0.01 * Math.sin(9 * v + 5 * u),
      v + 0.0131 * u,
    ];
  });

const volume = (a, b, c, d) => dot(cross(subtract(b, a), subtract(c, a)), subtract(d, a));

function pierces(p, q, [a, b, c]) {
  const turns = [volume(p, q, a, b), volume(p, q, b, c), volume(p, q, c, a)];
  return volume(a, b, c, p) * volume(a, b, c, q) < 0 && (turns.every((t) => t > 0) || turns.every((t) => t < 0));
}

/** Tries every pair of triangles, in general position: one's edge pierces the other, away from any shared vertex. */
export function crossingsByBruteForce({ vertices, indices }) {
  const faces = Array.from({ length: indices.length / 3 }, (_, i) => indices.slice(3 * i, 3 * i + 3));
  const boxes = Float64Array.from(
    faces.flatMap((face) =>
      [Math.min, Math.max].flatMap((end) => [0, 1, 2].map((axis) => end(...face.map((v) => vertices[v][axis])))),
    ),
  );
  const stabs = (face, other) =>
    face.some((from, k) => {
      const to = face[(k + 1) % 3];
      return (
        !other.includes(from) &&
        !other.includes(to) &&
        pierces(
          vertices[from],
          vertices[to],
          other.map((v) => vertices[v]),
        )
      );
    });
  const pairs = [];
  for (let i = 0; i < faces.length; i++) {
    for (let j = i + 1, p = 6 * i; j < faces.length; j++) {
      const q = 6 * j;
      if (
        boxes[q + 2] > boxes[p + 5] ||
        boxes[p + 2] > boxes[q + 5] ||
        boxes[q] > boxes[p + 3] ||
        boxes[p] > boxes[q + 3]
      )
        continue;
      if (stabs(faces[i], faces[j]) || stabs(faces[j], faces[i])) pairs.push([i, j]);
    }
  }
  return pairs;
}
