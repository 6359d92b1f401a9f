// The robot among its obstacles, as the command's options describe them.
import { prepareParts } from '../../check/parts/prepare.ts';
import { type Collider, distance, scaled, World } from '../../index.ts';
import { convert, readUnit } from '../../io/model/units.ts';
import { type LinkPair, type RobotDescription, stillLinks } from '../../robot/description.ts';
import { Robot } from '../../robot/robot.ts';
import { openAssembly } from '../shared/assembly.ts';
import { readIgnoreRules } from '../shared/ignore.ts';
import { type Cell, TOUCHING } from './checker.ts';
import { openRobot, type RobotFileOptions } from './files.ts';

export interface CellOptions extends RobotFileOptions {
  obstacles?: string[];
  obstacleUnit?: string;
  ignore?: string[];
}

/** `inputs` gains the path of every file that is read or named. */
export async function openCell(
  file: string,
  options: CellOptions,
  warn: (message: string) => void,
  inputs?: string[],
): Promise<Cell> {
  const rules = await readIgnoreRules(options.ignore ?? [], []);
  const { description, warnings, listInputs } = await openRobot(file, options);
  inputs?.push(...(await listInputs()));
  for (const warning of warnings) warn(warning);
  const links = description.links.map(({ name }) => name);
  const obstacles = await openObstacles(options, new Set(links), warn, inputs);
  const others = obstacles.bodies.map(({ name }) => name as string);
  for (const rule of rules.filter((each) => !each.appliesTo([...links, ...others]))) {
    warn(`the ignore pattern "${rule.text}" matches no links or obstacles.`);
  }
  const ignored = links.flatMap((a) =>
    [...links, ...others].filter((b) => rules.some((rule) => rule.matches(a, b))).map((b): LinkPair => [a, b]),
  );
  return { description, obstacles, ignore: [...ignored, ...findMounts(description, obstacles)] };
}

async function openObstacles(
  options: CellOptions,
  links: Set<string>,
  warn: (message: string) => void,
  inputs: string[] | undefined,
): Promise<World> {
  const world = new World({ unit: 'm' });
  const unit = readUnit(options.obstacleUnit ?? 'm', '--obstacle-unit');
  if (!options.obstacles) return world;
  const scale = convert(1, unit, 'm');
  const assembly = await openAssembly(options.obstacles, { unit });
  const repairs = { solid: options.solid ?? false, splitShells: false };
  const parts = prepareParts(await assembly.build(), repairs, assembly.warnings);
  for (const { name, file, shape, position, rotation } of parts) {
    world.add({
      name: links.has(name) ? `${file}:${name}` : name,
      shape: scale === 1 ? shape : scaled({ shape, scale }),
      position: position.map((x) => x * scale),
      rotation,
      fixed: true,
    });
  }
  inputs?.push(...assembly.inputs);
  for (const warning of assembly.warnings) warn(warning);
  return world;
}

/** Where a link that never moves just touches an obstacle, the robot is mounted on it. */
function findMounts(description: RobotDescription, obstacles: World): LinkPair[] {
  if (obstacles.size === 0) return [];
  const still = stillLinks(description);
  const mountsOf = (link: Collider & { name: string }): LinkPair[] =>
    obstacles
      .overlapping(link, { margin: TOUCHING })
      .filter((body) => distance(link, body).distance >= -TOUCHING)
      .map((body) => [link.name, body.name as string]);
  const links = new Robot(description, { onWarning: () => {} }).colliders({});
  return links.filter(({ name }) => still.has(name)).flatMap(mountsOf);
}
