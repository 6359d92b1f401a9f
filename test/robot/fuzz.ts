// Damages URDF, xacro, SRDF, COLLADA and joint tables. test/io/soak.ts is the long run.
import { readFileSync } from 'node:fs';
import { loadScene } from 'osculate/io';
import { loadRobot } from 'osculate/robot';
import { readRows } from '../../build/cli/robot/table/table.js';
import { loadDescription } from '../../build/robot/files/load.js';
import { isRefusal } from '../support/errors.ts';
import { seeded } from '../support/random.ts';
import { ARM, ball, cubeDAE, joint, link, randomRobot, xacro } from './models.ts';

const WORDS = ['', '0', '-1', '0.5', '1e60', '-1e59', '1e-320', '1e999', 'NaN', '4294967296', '999999999', '__proto__'];
const MARKS = [
  '"',
  '<',
  '>',
  '&',
  ',',
  ';',
  '\n',
  '\0',
  '[',
  '{',
  'null',
  '[]',
  '{}',
  '#',
  '\ufeff',
  '<!--',
  '<![CDATA[',
];
const MOST_SECONDS = 2;
const MOST_BYTES = 2 ** 28;

const EXPRESSION =
  "max(1, 2 ** -3) * [4, 5][0] + dict(a=6, b=7).a % 8 if not 'x' in 'y z'.split()[0:1] and 9 >= 1 else {'k': 2}['k']";
const MACROS = xacro(
  '<xacro:arg name="count" default="3"/>',
  '<xacro:property name="size" value="#{0.1 * scale}"/><xacro:property name="scale" value="2"/>',
  '<xacro:macro name="chain" params="n radius:=^|0.2 *where">',
  ball('l#{n}', '#{radius}'),
  joint('j#{n}', 'continuous', 'l#{n - 1}', 'l#{n}', '<xacro:insert_block name="where"/>'),
  '<xacro:if value="#{n != $(arg count)}"><xacro:chain n="#{n + 1}"><origin xyz="0 0 #{size}"/></xacro:chain></xacro:if>',
  '</xacro:macro>',
  link('l0'),
  '<xacro:chain n="1" radius="0.05"><origin/></xacro:chain>',
);

/** Mostly swaps words and whole elements, which keeps the syntax sound so that the damage is reached. */
function damage(text, random) {
  const kind = random.next();
  const pattern =
    kind < 0.4
      ? /-?\d[\d.e-]*/g
      : kind < 0.6
        ? /(?<=")[^"<>=]*(?=")|\w+(?=[,\n])/g
        : kind < 0.85
          ? /<[^<>]*\/>|<(\w+)[^<>]*>.*?<\/\1>|.+\n/g
          : /./gs;
  const found = [...text.matchAll(pattern)];
  if (found.length === 0) return text;
  const { 0: old, index } = random.pick(found);
  const other = random.pick(found)[0];
  const put = random.pick([other, old + other, random.pick(WORDS), random.pick(kind < 0.85 ? WORDS : MARKS)]);
  return text.slice(0, index) + put + (random.next() < 0.02 ? '' : text.slice(index + old.length));
}

export async function samples() {
  const [urdf, srdf, csv, obj] = ['urdf/arm.urdf', 'urdf/arm.srdf', 'path.csv', 'meshes/forearm.obj'].map((file) =>
    readFileSync(`${ARM}/${file}`, 'utf8'),
  );
  const options = { resolve: () => Buffer.from(obj), onWarning: () => {} };
  const { joints } = (await loadDescription(urdf, options)).description;
  const readRobot = async (text, rules) => {
    const robot = await loadRobot(Buffer.from(text), { ...options, srdf: rules && Buffer.from(rules) });
    return [
      Math.min(robot.clearance({}).distance, 0),
      ...robot.colliders({}).flatMap(({ position, rotation }) => [...position, ...rotation]),
    ];
  };
  const readTable = async (text) => {
    async function* chunks() {
      yield Buffer.from(text);
    }
    const numbers = [];
    for await (const { values } of readRows(chunks(), { joints, inDegrees: false, warn: () => {} }))
      numbers.push(...values);
    return numbers;
  };
  const moves =
    '<translate>1 2 3</translate><rotate>0 0 1 90</rotate><scale>1 2 3</scale><lookat>1 0 0 0 0 0 0 0 1</lookat>';
  const dae = cubeDAE(
    `<node>${moves}<instance_node url="#a"/></node>`,
    '<node id="a"><instance_geometry url="#cube"/></node>',
  );
  const readDAE = async (text) =>
    (await loadScene(Buffer.from(text))).colliders.flatMap(({ shape, rotation }) => [...shape.vertices, ...rotation]);
  return {
    URDF: [urdf, readRobot],
    'branching URDF': [randomRobot(seeded(3)).text, readRobot],
    xacro: [MACROS, readRobot],
    'xacro expression': [EXPRESSION, (text) => readRobot(xacro(ball('a', 1, `xyz="0 0 $(eval ${text})"`)))],
    SRDF: [srdf, (text) => readRobot(urdf, text)],
    COLLADA: [dae, readDAE],
    CSV: [csv, readTable],
    JSON: [JSON.stringify([[0, 1, 2, 0, 1, 0], { elbow: 1 }, { joints: { grip: 0 } }], null, 1), readTable],
  };
}

/** Returns how many damaged files were read, and how many refused. Throws at the first other outcome. */
export async function fuzz([original, read], seed, runs) {
  const random = seeded(seed);
  const counts = { read: 0, refused: 0 };
  for (let run = 0; run < runs; run++) {
    let text = original;
    for (let left = random.pick([1, 1, 2, 4]); left > 0; left--) text = damage(text, random);
    const [started, peak] = [process.cpuUsage(), process.resourceUsage().maxRSS];
    const outcome = await read(text).catch((error) => error);
    counts[outcome instanceof Error ? 'refused' : 'read']++;
    const fault = [
      outcome instanceof Error && !isRefusal(outcome) && outcome.stack,
      Array.isArray(outcome) && !outcome.every(Number.isFinite) && 'a number is not finite',
      process.cpuUsage(started).user > 1e6 * MOST_SECONDS && 'too slow',
      1024 * (process.resourceUsage().maxRSS - peak) > MOST_BYTES && 'too much memory',
    ].find(Boolean);
    if (fault) throw new Error(`Seed ${seed}, run ${run}: ${fault}\nThe file:\n${text}`);
  }
  return counts;
}
