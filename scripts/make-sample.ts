// Writes samples/gearbox.obj: a small gearbox in millimetres, with press fits, running fits and gears that mesh.
// samples/gearbox-guard.obj adds a guard over the large gear, with a screw that is too long.
import { writeFileSync } from 'node:fs';
import earcut from 'earcut';
import { type Part, partAtOrigin } from '../src/io/model/model.ts';
import { encodeOBJ } from '../src/io/writers/encode.ts';

type Outline = [x: number, y: number][];

const SIDES = 48;

function circle(radius: number): Outline {
  return Array.from({ length: SIDES }, (_, corner) => {
    const angle = (2 * Math.PI * corner) / SIDES;
    return [radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

/** Six corners a tooth: two in the root, one on each flank, two at the tip. `phase` turns it, in teeth. */
function gear(teeth: number, module: number, phase: number): Outline {
  const pitch = (teeth * module) / 2;
  const profile = [
    [-0.3, -1.25],
    [-0.253, 0],
    [-0.08, 1],
    [0.08, 1],
    [0.253, 0],
    [0.3, -1.25],
  ];
  return Array.from({ length: 6 * teeth }, (_, corner) => {
    const [along, height] = profile[corner % 6];
    const angle = (2 * Math.PI * (Math.floor(corner / 6) + along + phase)) / teeth;
    return [(pitch + height * module) * Math.cos(angle), (pitch + height * module) * Math.sin(angle)];
  });
}

const shifted = (outline: Outline, x: number): Outline => outline.map((point) => [point[0] + x, point[1]]);

/** A closed solid between two heights. The first outline is its rim and the rest are holes, all anticlockwise. */
function extrude(name: string, outlines: Outline[], bottom: number, top: number): Part {
  const rings = outlines.map((outline, i) => (i === 0 ? outline : outline.toReversed()));
  const points = rings.flat().map((point) => point.map((coordinate) => Number(coordinate.toFixed(6)) + 0));
  const count = points.length;
  const starts = rings.map((_, i) => rings.slice(0, i).flat().length);
  const cap = earcut(points.flat(), starts.slice(1));
  const walls = rings.flatMap((ring, i) =>
    ring.flatMap((_, corner) => {
      const [from, to] = [starts[i] + corner, starts[i] + ((corner + 1) % ring.length)];
      return [from, to, to + count, from, to + count, from + count];
    }),
  );
  return partAtOrigin(name, {
    vertices: Float64Array.from([bottom, top].flatMap((z) => points.flatMap(([x, y]) => [x, y, z]))),
    indices: Uint32Array.from([...cap.toReversed(), ...cap.map((corner) => corner + count), ...walls]),
  });
}

const [INPUT, OUTPUT] = [0, 36];
const plate: Outline = [
  [-22, -33],
  [69, -33],
  [69, 33],
  [-22, 33],
];

/** A shaft that runs in a bushing in the base, and has a gear pressed onto it. */
function axle(name: string, x: number, teeth: Outline): Part[] {
  const at = (...outlines: Outline[]): Outline[] => outlines.map((outline) => shifted(outline, x));
  return [
    extrude(`${name} bushing`, at(circle(7.015), circle(4.02)), 0, 7),
    extrude(`${name} shaft`, at(circle(4)), -10, 22),
    extrude(`${name} gear`, at(teeth, circle(3.99)), 7.04, 15),
  ];
}

const parts = [
  extrude('base', [plate, shifted(circle(7), INPUT), shifted(circle(7), OUTPUT)], 0, 6),
  ...axle('input', INPUT, gear(12, 2, 0)),
  ...axle('output', OUTPUT, gear(24, 2, 0.5)),
  extrude('sensor', [shifted(circle(3), 65.4)], 6, 14),
];

const SCREW = 48;
const guard = [
  extrude('guard', [shifted(circle(28), OUTPUT), shifted(circle(5), OUTPUT), shifted(circle(2.02), SCREW)], 17, 19),
  extrude('guard screw', [shifted(circle(2), SCREW)], 14.2, 21),
];

writeFileSync(new URL('../samples/gearbox.obj', import.meta.url), encodeOBJ(parts));
writeFileSync(new URL('../samples/gearbox-guard.obj', import.meta.url), encodeOBJ(guard));
