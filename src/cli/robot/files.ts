// How `osculate robot` and `osculate srdf` read a robot.
import type { Command } from 'commander';
import { repaired } from '../../check/parts/repair.ts';
import { readChoice } from '../../core/checks.ts';
import { OsculateError, refuse } from '../../core/errors.ts';
import type { Mesh } from '../../index.ts';
import { type LoadedDescription, loadDescription } from '../../robot/files/load.ts';
import { collect } from '../shared/options.ts';

export interface RobotFileOptions {
  srdf?: string;
  packageRoot?: string[];
  xacroArg?: string[];
  gltfUpAxis?: string;
  solid?: boolean;
}

export function addRobotFileOptions(command: Command): Command {
  return command
    .argument('<urdf>', 'the robot, as URDF or xacro')
    .option('--package-root <folder>', 'a folder that holds packages, for package:// paths', collect)
    .option('--xacro-arg <name:=value>', 'an argument of a xacro file; may be repeated', collect)
    .option('--gltf-up-axis <axis>', 'y turns glTF meshes to Z-up, as RViz and Drake do (default: z)')
    .option('--solid', 'take meshes with holes in their surface as solids too');
}

/** The links' meshes are repaired as `check` and `inspect` would repair them. */
export async function openRobot(file: string, options: RobotFileOptions): Promise<LoadedDescription> {
  const { srdf, packageRoot: packageRoots, xacroArg, gltfUpAxis: axis, solid } = options;
  const gltfUpAxis = axis === undefined ? undefined : readChoice(axis.toLowerCase(), '--gltf-up-axis', ['y', 'z']);
  const xacroArgs = xacroArg && Object.fromEntries(xacroArg.map(parseXacroArg));
  const loaded = await loadDescription(file, { srdf, packageRoots, xacroArgs, gltfUpAxis, solid });
  const colliders = loaded.description.links.flatMap((link) => link.colliders);
  if (colliders.length === 0) {
    const cause = `${file}: no link has a <collision>, so there is nothing to check. <visual> is never read.`;
    throw new OsculateError(
      'INVALID_FILE',
      [cause, ...loaded.warnings.filter((text) => text.includes('Did you mean'))].join(' '),
    );
  }
  for (const collider of colliders) {
    if (collider.shape.type === 'mesh') collider.shape = repaired(collider.shape as Mesh);
  }
  return loaded;
}

function parseXacroArg(text: string): [name: string, value: string] {
  const [, name, value] =
    /^([^:=]+):?=(.*)$/s.exec(text) ?? refuse('INVALID_ARGUMENT', '--xacro-arg', 'NAME:=VALUE', text);
  return [name, value];
}
