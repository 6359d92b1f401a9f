// A cloth of 20,000 triangles that folds over and then through itself.
const CELLS = 100;
export const FRAMES = 60;

export const indices = Uint32Array.from({ length: 6 * CELLS * CELLS }, (_, i) => {
  const cell = Math.floor(i / 6);
  return cell + Math.floor(cell / CELLS) + [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2][i % 6];
});

function folded(turn: number): Float32Array {
  const vertices: number[] = [];
  const radius = 0.15 / turn;
  for (let row = 0; row <= CELLS; row++) {
    for (let column = 0; column <= CELLS; column++) {
      const [u, v] = [column / CELLS, row / CELLS];
      const angle = Math.min(Math.max(u - 0.5, 0) / radius, turn);
      const past = Math.max(u - 0.65, 0);
      const height = radius * (1 - Math.cos(angle)) + past * Math.sin(angle) + 0.01 * Math.sin(9 * v + 5 * u);
      vertices.push(Math.min(u, 0.5) + radius * Math.sin(angle) + past * Math.cos(angle), height, v + 0.0131 * u);
    }
  }
  return Float32Array.from(vertices);
}

/** In single precision, as a renderer holds them. */
export const frames = Array.from({ length: FRAMES }, (_, i) => folded((4 * (i + 1)) / FRAMES));

/** Where the rays of each frame start, straight down. */
export const origins = Array.from({ length: 100 }, (_, i) => [0.023 + 0.045 * (i % 10), 2, 0.057 + 0.0093 * i]);
