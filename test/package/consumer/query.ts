// What each kind of project runs: one query, and one batch on threads.
import { box, distance, type Separation, sphere } from 'osculate';
import { createBatch } from 'osculate/batch';

const shapes = [box({ halfExtents: [1, 1, 1] }), sphere({ radius: 0.5 })];
const single: Separation = distance({ shape: shapes[0] }, { shape: shapes[1], position: [3, 0, 0] });

const count = 50_000;
const pose = [0, 0, 0, 0, 0, 0, 1, 0, 4, 0, 0, 0, 0, 1];
const batch = await createBatch({ shapes, backend: 'threads', threads: 2 });
const many = await batch.distance({
  pairs: Uint32Array.from({ length: 2 * count }, (_, i) => i % 2),
  poses: Float64Array.from({ length: 14 * count }, (_, i) => pose[i % 14]),
});
await batch.close();

const summary: string = `${single.distance} ${[...new Set(many.distance)]} ${many.backend}`;
if (typeof document === 'undefined') console.log(summary);
else document.title = summary;
