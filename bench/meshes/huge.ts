// Run in a process of its own, so that the peak memory is this job's alone.
import { closestPoint, distance, mesh, raycast } from '../../dist/index.js';
import { hillyBall, rays } from './scene.ts';

const geometry = hillyBall(1000, 1000);
const start = performance.now();
const shape = mesh(geometry);
const built = performance.now();
for (const ray of rays(1000)) {
  raycast({ shape }, ray);
  closestPoint({ shape }, ray.origin);
}
const apart = distance({ shape }, { shape, position: [2.6, 0, 0] });
const position = [2.6, 0, 0].map((x, axis) => x - (apart.distance + 1e-3) * apart.normal[axis]);
if (!(distance({ shape }, { shape, position }).distance < 0)) throw new Error('The huge meshes should overlap.');
console.log(JSON.stringify([built - start, performance.now() - built, process.resourceUsage().maxRSS / 1024]));
