import { OsculateError } from '../../core/errors.ts';
import type { JointDescription } from '../description.ts';
import { listNames, quote } from '../names.ts';

/** Checks that the joints make one tree of the links. Returns the root first, and each link after its parent. */
export function orderLinks(links: string[], joints: JointDescription[]): string[] {
  const carriers = new Map<string, JointDescription>();
  const children = new Map(links.map((link): [string, string[]] => [link, []]));
  for (const joint of joints) {
    const { name, parent, child } = joint;
    const other = carriers.get(child);
    if (other) refuseLoop(`joints ${quote(other.name)} and ${quote(name)} both have the child ${quote(child)}`);
    carriers.set(child, joint);
    children.get(parent)?.push(child);
  }

  const roots = links.filter((link) => !carriers.has(link));
  const reached = new Set(roots);
  for (const link of reached) for (const child of children.get(link) ?? []) reached.add(child);
  const stranded = links.find((link) => !reached.has(link));
  if (stranded !== undefined) refuseLoop(`${listNames(loopAbove(stranded, carriers))} lead back to where they start`);
  if (roots.length > 1) {
    const cause = `the links ${listNames(roots)} have no parent, and a robot has one root.`;
    throw new OsculateError('INVALID_FILE', `${cause} Join them, with a fixed joint if they do not move.`);
  }
  return [...reached];
}

/** The joints of the loop that a link hangs from, or is part of. */
function loopAbove(link: string, carriers: Map<string, JointDescription>): string[] {
  const climbed = new Set<JointDescription>();
  let joint = carriers.get(link) as JointDescription;
  for (; !climbed.has(joint); joint = carriers.get(joint.parent) as JointDescription) climbed.add(joint);
  const names = [...climbed].map(({ name }) => name);
  return names.slice(names.indexOf(joint.name)).reverse();
}

function refuseLoop(cause: string): never {
  throw new OsculateError('INVALID_FILE', `there is a joint loop: ${cause}. URDF holds only trees, so remove a joint.`);
}
