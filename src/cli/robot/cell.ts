// The robot among its obstacles, as the command's options describe them.
import { type Collider, distance, scaled, World } from '../../index.ts';
import { convert, readUnit } from '../../io/model/units.ts';
import type { LinkPair, RobotDescription } from '../../robot/description.ts';
import { loadDescription } from '../../robot/files/load.ts';
import { Robot } from '../../robot/robot.ts';
import { openAssembly } from '../shared/assembly.ts';
import { readIgnoreRules } from '../shared/ignore.ts';
import { buildMeshes } from '../shared/shapes.ts';

export interface CellOptions {
  srdf?: string;
  packageRoot?: string[];
  obstacles?: string[];
  obstacleUnit?: string;
  solid?: boolean;
  ignore?: string[];
}

/** All that a Robot is made from. Every obstacle has a name that no link or other obstacle has. */
export interface Cell {
  description: RobotDescription;
  obstacles: World;
  ignore: LinkPair[];
}

/** A gap or an overlap within this, in metres, is touching: the rounding of float32 over a cell some metres wide. */
export const TOUCHING = 1e-6;

export async function openCell(file: string, options: CellOptions, warn: (message: string) => void): Promise<Cell> {
  const { srdf, packageRoot: packageRoots, solid } = options;
  const rules = await readIgnoreRules(options.ignore ?? [], []);
  const { description, warnings } = await loadDescription(file, { srdf, packageRoots, solid });
  for (const warning of warnings) warn(warning);
  const links = description.links.map(({ name }) => name);
  const obstacles = await openObstacles(options, new Set(links), warn);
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
): Promise<World> {
  const world = new World({ unit: 'm' });
  const unit = readUnit(options.obstacleUnit ?? 'm', '--obstacle-unit');
  if (!options.obstacles) return world;
  const scale = convert(1, unit, 'm');
  const assembly = await openAssembly(options.obstacles, unit);
  for (const { name, file, shape, position, rotation } of await buildMeshes(assembly, options.solid)) {
    world.add({
      name: links.has(name) ? `${file}:${name}` : name,
      shape: scale === 1 ? shape : scaled({ shape, scale }),
      position: position.map((x) => x * scale),
      rotation,
      fixed: true,
    });
  }
  for (const warning of assembly.warnings) warn(warning);
  return world;
}

/** Where a link that never moves just touches an obstacle, the robot is mounted on it. */
function findMounts(description: RobotDescription, obstacles: World): LinkPair[] {
  if (obstacles.size === 0) return [];
  const carriers = new Map(description.joints.map((joint) => [joint.child, joint]));
  const still = new Set<string>();
  for (const { name } of description.links) {
    const joint = carriers.get(name);
    if (!joint || (joint.type === 'fixed' && still.has(joint.parent))) still.add(name);
  }
  const mountsOf = (link: Collider & { name: string }): LinkPair[] =>
    obstacles
      .overlapping(link, { margin: TOUCHING })
      .filter((body) => distance(link, body).distance >= -TOUCHING)
      .map((body) => [link.name, body.name as string]);
  const links = new Robot(description, { onWarning: () => {} }).colliders({});
  return links.filter(({ name }) => still.has(name)).flatMap(mountsOf);
}
