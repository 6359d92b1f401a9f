// Which links are checked against each other.
import { OsculateError } from '../../core/errors.ts';
import type { XMLElement } from '../../io/readers/xml.ts';
import { allPairs, PairRules } from '../collision/pair-rules.ts';
import { type JointDescription, type LinkDescription, type LinkPair, linksWithGeometry } from '../description.ts';
import { listNames } from '../names.ts';
import { readText } from './attributes.ts';

/** Whether an SRDF has a pair checked. Undefined where it does not say. */
export type PairRule = (a: string, b: string) => boolean | undefined;

/** Every two links with geometry, sorted by name. A joint's parent and child are left out unless the SRDF enables them. */
export function listPairs(links: LinkDescription[], joints: JointDescription[], rule?: PairRule): LinkPair[] {
  const joined = new PairRules(joints.map(({ parent, child }) => [parent, child]));
  const names = linksWithGeometry(links);
  return allPairs(names).filter(([a, b]) => rule?.(a, b) ?? !joined.get(a, b));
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
  const disabled = new PairRules(read('disable_collisions', 'link1', 'link2'));
  const enabled = new PairRules(read('enable_collisions', 'link1', 'link2'));
  const aloof = new Set(read('disable_default_collisions', 'link').flat());
  if (unknown.size > 0) warn(`the URDF has no link called ${listNames([...unknown])}, so those rules do nothing.`);
  return (a, b) =>
    disabled.get(a, b) ? false : (enabled.get(a, b) ?? (aloof.has(a) || aloof.has(b) ? false : undefined));
}
