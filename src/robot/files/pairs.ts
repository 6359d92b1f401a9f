// Which links are checked against each other.
import { OsculateError } from '../../base/errors.ts';
import type { XMLElement } from '../../io/readers/xml.ts';
import { indexIgnored } from '../checks/roster.ts';
import type { JointDescription, LinkDescription, LinkPair } from '../description.ts';
import { listNames } from '../names.ts';
import { readText } from './attributes.ts';

/** Whether a pair is left out. */
export type PairRule = (a: string, b: string) => boolean;

/** Every two links with geometry, sorted by name, but for a joint's parent and child and those that are disabled. */
export function listPairs(links: LinkDescription[], joints: JointDescription[], isDisabled?: PairRule): LinkPair[] {
  const joined = indexIgnored(joints.map(({ parent, child }) => [parent, child]));
  const names = links.flatMap(({ name, colliders }) => (colliders.length > 0 ? name : [])).sort();
  return names.flatMap((a, i) =>
    names
      .slice(i + 1)
      .filter((b) => !joined.get(a)?.has(b) && !isDisabled?.(a, b))
      .map((b): LinkPair => [a, b]),
  );
}

/** A link that the URDF lacks earns only a warning, since one SRDF often serves a robot with and without its tool. */
export function readSRDF(root: XMLElement, links: Set<string>, warn: (message: string) => void): PairRule {
  if (root.child('link')) {
    throw new OsculateError('INVALID_FILE', 'this is a URDF. The SRDF is the file with <disable_collisions> in it.');
  }
  const unknown = new Set<string>();
  const read = (tag: string, ...attributes: string[]): string[][] =>
    root.all(tag).map((element) => {
      const names = attributes.map((attribute) => readText(element, attribute));
      for (const name of names) if (!links.has(name)) unknown.add(name);
      return names;
    });
  const disabled = indexIgnored(read('disable_collisions', 'link1', 'link2'));
  const enabled = indexIgnored(read('enable_collisions', 'link1', 'link2'));
  const aloof = new Set(read('disable_default_collisions', 'link').flat());
  if (unknown.size > 0) warn(`the URDF has no link called ${listNames([...unknown])}, so those rules do nothing.`);
  return (a, b) => disabled.get(a)?.has(b) || ((aloof.has(a) || aloof.has(b)) && !enabled.get(a)?.has(b));
}
