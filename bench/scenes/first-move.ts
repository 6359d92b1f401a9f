// Prints how long the first character move of a process takes, in milliseconds. The argument is the entry to load.
// With a second argument, a move on a floor of two triangles comes first, which leaves out the engine's compiling.
import { CHARACTER, loadLevel, MANNER, standingPlaces } from '../motion/dungeon.ts';

const { capsule, mesh, moveAndSlide, World }: typeof import('../../dist/index.js') = await import(process.argv[2]);
const level = await loadLevel();
const world = new World();
world.add({ shape: mesh(level), fixed: true });
const [x, y, z] = standingPlaces(level)[0];
const hero = { shape: capsule(CHARACTER), position: [x, y - 0.29, z] };
if (process.argv[3]) {
  const small = new World();
  small.add({
    shape: mesh({ vertices: [-9, 0, -9, -9, 0, 9, 9, 0, 9, 9, 0, -9], indices: [0, 1, 2, 0, 2, 3] }),
    fixed: true,
  });
  moveAndSlide(small, { ...hero, position: [0, 0.91, 0] }, [0.1, -0.1, 0], MANNER);
}
const start = performance.now();
const { grounded } = moveAndSlide(world, hero, [0.1, -0.1, 0], MANNER);
const milliseconds = performance.now() - start;
if (!grounded) throw new Error('The character did not end on the floor.');
console.log(milliseconds);
