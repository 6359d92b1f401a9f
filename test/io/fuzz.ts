// Damages small valid files at random, and checks that reading gives sound triangles or an OsculateError.
// For a longer run: npx tsx test/io/fuzz.ts SEED RUNS
import { pathToFileURL } from 'node:url';
import { OsculateError } from 'osculate';
import { loadScene } from 'osculate/io';
import { seeded } from '../support/random.ts';
import { compressedCube } from './compressed.ts';
import { cubeBinaryPLY, cubeBinarySTL, cubeGLTF, cubeOBJ, cubePLY, cubeSTL } from './models.ts';

const WORDS =
  String.raw`0 -1 1 3 255 65536 2147483648 4294967296 1e60 1e-320 1e309 0.5 NaN - / // \ # , list element f v o g end_header endsolid facet`.split(
    ' ',
  );
const VALUES = [
  null,
  true,
  -1,
  0,
  1,
  2,
  3,
  5,
  0.5,
  255,
  5126,
  2 ** 31,
  2 ** 53,
  1e60,
  1e-320,
  1e300,
  '',
  'x',
  'VEC3',
  'constructor',
  [],
  [0],
  [[]],
  [0, 0, 0],
  {},
];

function damageBytes(original, random) {
  const bytes = Buffer.from(original);
  const at = random.integer(bytes.length);
  const end = at + 1 + random.integer(random.pick([4, 60]));
  const replaced = (middle) => Buffer.concat([bytes.subarray(0, at), middle, bytes.subarray(end)]);
  return random.pick([
    () => bytes.fill(random.integer(256), at, Math.min(at + 1, bytes.length)),
    () => bytes.fill(random.pick([0, 127, 255]), at, Math.min(end, bytes.length)),
    () => bytes.subarray(0, at),
    () => replaced(Buffer.alloc(0)),
    () => replaced(Buffer.concat(Array(random.pick([2, 50])).fill(bytes.subarray(at, end)))),
  ])();
}

function damageWords(original, random) {
  const words = Buffer.from(original).toString('latin1').split(/(\s+)/);
  words[random.integer(words.length)] = random.pick([...WORDS, random.pick(words)]);
  return Buffer.from(words.join(''), 'latin1');
}

function damageJSON(text, random) {
  const document = JSON.parse(text);
  const places = [];
  const visit = (holder) => {
    for (const [key, value] of Object.entries(holder)) {
      places.push([holder, key]);
      if (typeof value === 'object' && value) visit(value);
    }
  };
  visit(document);
  const [holder, key] = random.pick(places);
  const [other, otherKey] = random.pick(places);
  holder[key] = structuredClone(random.pick([...VALUES, undefined, other[otherKey], other[otherKey]]));
  return JSON.stringify(document);
}

/** Damages a GLB's JSON or its binary chunk, and keeps the container sound so that the damage is reached. */
function damageGLB(original, random) {
  const bytes = Buffer.from(original);
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  if (random.next() < 0.6) {
    bytes[jsonEnd + 8 + random.integer(bytes.length - jsonEnd - 8)] = random.pick([0, 255, random.integer(256)]);
    return bytes;
  }
  const json = Buffer.from(damageJSON(bytes.subarray(20, jsonEnd).toString(), random));
  const damaged = Buffer.concat([bytes.subarray(0, 20), json, bytes.subarray(jsonEnd)]);
  damaged.writeUInt32LE(damaged.length, 8);
  damaged.writeUInt32LE(json.length, 12);
  return damaged;
}

function richGLTF() {
  const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0, SCALE: 0 } } };
  const nodes = [
    { name: 'root', mesh: 0, children: [1, 2], scale: [1, -2, 3], rotation: [0, 0, 1, 1], translation: [1, 2, 3] },
    { mesh: 0, extensions, matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] },
    { mesh: 0, skin: 0, weights: [1] },
  ];
  const primitive = { attributes: { POSITION: 0 }, indices: 1, mode: 5, targets: [{ POSITION: 0 }] };
  const skins = [{ joints: [0], inverseBindMatrices: 2 }];
  const identity = Float32Array.from(nodes[1].matrix);
  const json = cubeGLTF({ scene: 0, nodes, skins, meshes: [{ primitives: [primitive] }] }, [['MAT4', identity]]);
  json.accessors[0].sparse = { count: 2, indices: { bufferView: 1, componentType: 5123 }, values: { bufferView: 2 } };
  return JSON.stringify(json);
}

const SCENE = JSON.stringify({
  version: 1,
  dimensions: 3,
  unit: 'mm',
  shapes: { part: { type: 'file', path: 'cube.obj' } },
  colliders: [
    { name: 'a', shape: 'part', position: [1, 2, 3], rotation: [0, 0, 0, 1], fixed: true, layer: 1, mask: 2, data: {} },
    { shape: { type: 'scaled', scale: [1, 2, 3], shape: { type: 'file', path: 'cube.obj' } } },
    { shape: { type: 'compound', children: [{ shape: { type: 'sphere', radius: 1 }, position: [1, 0, 0] }] } },
  ],
});

const STAR = Array.from(
  { length: 12 },
  (_, i) => `v ${Math.cos(i / 2) * (1 + (i % 2))} ${Math.sin(i / 2) * (1 + (i % 2))} 0\n`,
);

export async function samples() {
  const concave = `${STAR.join('')}g star\nf ${STAR.map((_, i) => `${i + 1}/1/1`).join(' ')}\n`;
  return {
    'text STL': ['stl', cubeSTL('a') + cubeSTL('b'), damageWords],
    'binary STL': ['stl', cubeBinarySTL('solid'), damageBytes],
    OBJ: ['obj', concave + cubeOBJ('a'), damageWords],
    'text PLY': ['ply', cubePLY(), damageWords],
    'binary PLY': ['ply', cubeBinaryPLY(false), damageWords],
    glTF: ['gltf', richGLTF(), damageJSON],
    Draco: ['glb', await compressedCube('draco'), damageGLB],
    meshopt: ['glb', await compressedCube('meshopt'), damageGLB],
    'scene JSON': ['json', SCENE, damageJSON],
  };
}

/** A damaged file of a few kilobytes has no reason to need more. */
const MOST_SECONDS = 2;
const MOST_BYTES = 2 ** 28;

/** Returns how many damaged files were read, and how many refused. Throws at the first other outcome. */
export async function fuzz([format, original, damage], seed, runs) {
  const random = seeded(seed);
  const counts = { read: 0, refused: 0 };
  const resolve = () => Buffer.from(cubeOBJ('cube'));
  for (let run = 0; run < runs; run++) {
    let file = original;
    for (let left = random.pick([1, 1, 2, 4]); left > 0; left--) file = damage(file, random);
    if (random.next() < 0.3) file = damageBytes(file, random);
    const [started, peak] = [process.cpuUsage(), process.resourceUsage().maxRSS];
    const fault = await loadScene(Buffer.from(file), { format: random.pick([format, undefined]), resolve }).then(
      ({ colliders }) => {
        counts.read++;
        const numbers = colliders.flatMap(({ shape, position = [], rotation = [] }) => [
          position,
          rotation,
          shape.vertices ?? [],
        ]);
        return numbers.every((list) => list.every(Number.isFinite)) ? null : 'a number is not finite';
      },
      (error) => {
        counts.refused++;
        return error instanceof OsculateError ? null : error.stack;
      },
    );
    const isSlow = process.cpuUsage(started).user > 1e6 * MOST_SECONDS;
    const isLarge = 1024 * (process.resourceUsage().maxRSS - peak) > MOST_BYTES;
    if (fault || isSlow || isLarge) {
      const cause = fault ?? (isSlow ? 'too slow' : 'too much memory');
      throw new Error(
        `Seed ${seed}, run ${run}: ${cause}\nThe file, in base64: ${Buffer.from(file).toString('base64')}`,
      );
    }
  }
  return counts;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) {
  const [seed, runs] = process.argv.slice(2).map(Number);
  for (const [name, sample] of Object.entries(await samples())) console.log(name, await fuzz(sample, seed, runs));
}
