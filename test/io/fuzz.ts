// Damages small valid files at random, and checks that reading gives sound numbers or an OsculateError.
import { crc32 } from 'node:zlib';
import { compound, convexHull, deserialize, mesh, serialize } from 'osculate';
import { loadScene } from 'osculate/io';
import { readBaseline } from '../../build/check/gate/baseline.js';
import { readRules } from '../../build/check/gate/rules.js';
import { parseJSON } from '../../build/io/readers/json.js';
import { isRefusal } from '../support/errors.ts';
import { seeded } from '../support/random.ts';
import { bracketsSTEP, cubeObject, houseIFC, modelXML, package3MF } from './cad-models.ts';
import { compressedCube } from './compressed.ts';
import {
  CORNERS,
  cloudPCD,
  cubeBinaryPLY,
  cubeBinarySTL,
  cubeGLTF,
  cubeOBJ,
  cubePLY,
  cubeSTL,
  TRIANGLES,
} from './models.ts';
import { skinnedDAE, skinnedGLTF } from './skinned.ts';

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

/** Swaps one number, reference or quoted text for another, which keeps the syntax sound so that the damage is reached. */
function damageValues(original, random) {
  const text = Buffer.from(original).toString('latin1');
  const pattern = random.pick([
    /#\d+/g,
    /-?\d[\d.]*/g,
    /(?<==")[^"]*/g,
    /[A-Z][A-Z_\d]{3,}/g,
    /\([^()]*\)|<[^<>]*\/>/g,
  ]);
  const found = [...text.matchAll(pattern)];
  if (found.length === 0) return damageWords(original, random);
  const { 0: old, index } = random.pick(found);
  const put = random.pick([random.pick(found)[0], random.pick(found)[0], random.pick([...WORDS, '$', '()', "'", ''])]);
  return Buffer.from(text.slice(0, index) + put + text.slice(index + old.length), 'latin1');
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
  // Earlier damage may have emptied it.
  if (places.length === 0) return text;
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

/** Stand-ins for the two meshing libraries. They are not ours to fuzz, and would take a thousand times as long. */
const LIBRARIES = {
  occt: {
    ReadStepFile: () => ({
      meshes: [
        { attributes: { position: { array: CORNERS.flat() } }, index: { array: TRIANGLES.flat() }, brep_faces: [] },
      ],
    }),
  },
  webIfc: {
    wasmModule: {},
    OpenModel: () => 0,
    CloseModel() {},
    StreamMeshes(_, ids, found) {
      const item = { geometryExpressID: 1, flatTransformation: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] };
      for (const expressID of ids) found({ expressID, geometries: { size: () => 1, get: () => item } });
    },
    GetGeometry: () => new Proxy({}, { get: () => () => 0 }),
    GetVertexArray: () => Float32Array.from(CORNERS.flatMap((corner) => [...corner, 0, 0, 1])),
    GetIndexArray: () => Uint32Array.from(TRIANGLES.flat()),
  },
};

/** A reader takes bytes, and returns lists of the numbers that it found. */
const sceneReader =
  (format, wrap = (bytes) => bytes) =>
  async (bytes, random) => {
    const options = {
      ...LIBRARIES,
      format: random.pick([format, undefined]),
      resolve: () => Buffer.from(cubeOBJ('cube')),
    };
    const { colliders } = await loadScene(wrap(bytes), options);
    return colliders.flatMap(({ shape, position, rotation }) => [
      position,
      rotation,
      shape.vertices ?? shape.points ?? [],
    ]);
  };

/** The checksum is mended, or no damage would be reached. */
function readSerialized(bytes) {
  if (bytes.length >= 12) bytes.writeUInt32LE(crc32(bytes.subarray(12)), 8);
  return [deserialize(bytes).children?.flatMap(({ position = [] }) => [...position]) ?? []];
}

/** By name: a sound file, how to damage it, and how to read it. */
export async function samples() {
  const concave = `${STAR.join('')}g star \\\nfish\nf ${STAR.map((_, i) => `${i + 1}/1/1`).join(' ')}\n`;
  const members = '<component objectid="1" transform="0 1 0 -1 0 0 0 0 2 5 0 0"/><component objectid="1"/>';
  const model = modelXML(
    `${cubeObject('id="1"')}<object id="2"><components>${members}</components></object>`,
    '<item objectid="2"/>',
  );
  const step = bracketsSTEP();
  step.product('more', [step.mapped(step.product('rod', [step.rod(1, 2)], { isApart: true }), step.frame())]);
  step.external('native', 'a.CATPart');
  const shapes = [mesh({ vertices: CORNERS, indices: TRIANGLES }), convexHull({ points: CORNERS })];
  const rules = [
    { a: 'pin*', b: 'plate', allowDepth: '0.02mm' },
    { a: 'x', clearance: 2 },
    { a: 'y', ignore: true },
  ];
  const pair = {
    a: 'a',
    b: 'b',
    status: 'near',
    distance: 1,
    error: 0,
    normal: [0, 0, 1],
    pointA: [0, 0, 0],
    pointB: [0, 0, 1],
  };
  const scenes = {
    'text STL': [cubeSTL('a') + cubeSTL('b'), damageWords, 'stl'],
    'binary STL': [cubeBinarySTL('solid'), damageBytes, 'stl'],
    OBJ: [concave + cubeOBJ('a'), damageWords, 'obj'],
    'text PLY': [cubePLY(), damageWords, 'ply'],
    'binary PLY': [cubeBinaryPLY(false), damageWords, 'ply'],
    'text PCD': [cloudPCD('ascii'), damageWords, 'pcd'],
    'binary PCD': [cloudPCD('binary'), damageWords, 'pcd'],
    'compressed PCD': [cloudPCD('binary_compressed'), damageBytes, 'pcd'],
    glTF: [richGLTF(), damageJSON, 'gltf'],
    'skinned glTF': [JSON.stringify(skinnedGLTF()), damageJSON, 'gltf'],
    Draco: [await compressedCube('draco'), damageGLB, 'glb'],
    meshopt: [await compressedCube('meshopt'), damageGLB, 'glb'],
    'skinned COLLADA': [skinnedDAE('#morph'), damageValues, 'dae'],
    '3MF model': [model, damageValues, '3mf', package3MF],
    '3MF package': [package3MF(model, { 'Metadata/thumbnail.png': cubeBinarySTL() }), damageBytes, '3mf'],
    STEP: [step.text, damageValues, 'step'],
    IFC: [houseIFC().text, damageValues, 'ifc'],
    'scene JSON': [SCENE, damageJSON, 'json'],
  };
  return {
    ...Object.fromEntries(
      Object.entries(scenes).map(([name, [file, damage, ...how]]) => [name, [file, damage, sceneReader(...how)]]),
    ),
    'serialized shape': [
      serialize(compound({ children: shapes.map((shape) => ({ shape })) })),
      damageBytes,
      readSerialized,
    ],
    rules: [
      JSON.stringify({ version: 1, rules }),
      damageJSON,
      (bytes) => [[readRules(parseJSON(bytes), 'rules').length]],
    ],
    baseline: [
      JSON.stringify({ version: 1, unit: 'mm', pairs: [pair] }),
      damageJSON,
      (bytes) => readBaseline(parseJSON(bytes)).pairs.map(({ distance, pointA }) => [distance, ...pointA]),
    ],
  };
}

/** A damaged file of a few kilobytes has no reason to need more. */
const MOST_SECONDS = 2;
const MOST_BYTES = 2 ** 28;

/** Returns how many damaged files were read, and how many refused. Throws at the first other outcome. */
export async function fuzz([original, damage, read], seed, runs) {
  const random = seeded(seed);
  const counts = { read: 0, refused: 0 };
  for (let run = 0; run < runs; run++) {
    let file = original;
    for (let left = random.pick([1, 1, 2, 4]); left > 0; left--) file = damage(file, random);
    if (random.next() < 0.3) file = damageBytes(file, random);
    const [started, peak] = [process.cpuUsage(), process.resourceUsage().maxRSS];
    let fault = null;
    try {
      const numbers = await read(Buffer.from(file), random);
      counts.read++;
      if (!numbers.every((list) => list.every(Number.isFinite))) fault = 'a number is not finite';
    } catch (error) {
      counts.refused++;
      if (!isRefusal(error)) fault = error.stack;
    }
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
