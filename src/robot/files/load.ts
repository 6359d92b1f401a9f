import { OsculateError, refuse } from '../../base/errors.ts';
import { checkMeshOptions } from '../../io/load.ts';
import { checkLimit, inFile } from '../../io/model/faults.ts';
import type { XMLElement } from '../../io/readers/xml.ts';
import { type FileInput, type FileResolver, openSource, type Source } from '../../io/sources/source.ts';
import type { LinkDescription, RobotDescription } from '../description.ts';
import { quote } from '../names.ts';
import { checkRobotOptions, isNameList, type RobotOptions } from '../options.ts';
import { Robot } from '../robot.ts';
import { parseRobotXML, readText } from './attributes.ts';
import { GeometryReader } from './geometry.ts';
import { readJoints } from './joints.ts';
import { MeshFinder, type PackageRoots } from './mesh-finder.ts';
import { listPairs, type PairRule, readSRDF } from './pairs.ts';
import { orderLinks } from './tree.ts';

/** How `loadRobot` reads a robot, and where it puts it. */
export interface LoadRobotOptions extends RobotOptions {
  /** The pairs that it disables are not checked. A path, a URL, bytes or the XML itself. */
  srdf?: FileInput;
  /** For `package://` paths: folders that hold packages, or `{ name: folder }`. The usual layouts need none. */
  packageRoots?: PackageRoots;
  /** Passed to `mesh` for every mesh. By default one is solid when it is closed and wound outward. */
  solid?: boolean;
  /** Supplies each mesh, given its filename as the URDF has it, in place of the disk or the server. */
  resolve?: FileResolver;
}

/** Reads a URDF, from a path, a URL, bytes or the XML itself, and the collision meshes that it names. */
export async function loadRobot(urdf: FileInput, options: LoadRobotOptions = {}): Promise<Robot> {
  checkRobotOptions(options);
  const { description, warnings } = await loadDescription(urdf, options);
  const robot = new Robot(description, options);
  for (const warning of warnings) robot.warn(warning);
  return robot;
}

/** Reads the files into plain data, from which a Robot can be made anywhere. */
export async function loadDescription(
  urdf: FileInput,
  options: LoadRobotOptions,
): Promise<{ description: RobotDescription; warnings: string[] }> {
  const { srdf, packageRoots = [], solid, resolve } = options;
  if (typeof packageRoots !== 'string' && !(packageRoots && isNameList(Object.values(packageRoots)))) {
    refuse('INVALID_ARGUMENT', 'options.packageRoots', 'a list of folders, or { name: folder }', packageRoots);
  }
  checkMeshOptions(solid, resolve);
  const warnings: string[] = [];
  const source = await openXML(urdf, resolve);
  const geometry = new GeometryReader(new MeshFinder(source, packageRoots, !!resolve, warnings), solid, warnings);
  const { name, links, joints } = await inFile(source.name, () => readURDF(parseRobotXML(source.bytes), geometry));
  if (links.every(({ colliders }) => colliders.length === 0)) {
    warnings.push(`${source.name}: no link has a <collision>, so nothing can collide. <visual> is never read.`);
  }
  const isDisabled = srdf === undefined || srdf === null ? undefined : await loadSRDF(srdf, links, warnings);
  return { description: { name, links, joints, pairs: listPairs(links, joints, isDisabled) }, warnings };
}

function openXML(input: FileInput, resolve?: FileResolver): Promise<Source> {
  return openSource(
    typeof input === 'string' && /^\s*</.test(input) ? new TextEncoder().encode(input) : input,
    resolve,
  );
}

async function readURDF(root: XMLElement, geometry: GeometryReader): Promise<Omit<RobotDescription, 'pairs'>> {
  const elements = byName(root.all('link'));
  if (elements.size === 0) throw new OsculateError('INVALID_FILE', 'there is no <link>. Is this the SRDF?');
  checkLimit('links', elements.size);
  const joints = readJoints(byName(root.all('joint')), elements);
  const links: LinkDescription[] = [];
  for (const name of orderLinks([...elements.keys()], joints)) {
    links.push({ name, colliders: await geometry.read(elements.get(name) as XMLElement) });
  }
  return { name: root.attributes.name ?? '', links, joints };
}

function byName(elements: XMLElement[]): Map<string, XMLElement> {
  const named = new Map<string, XMLElement>();
  for (const element of elements) {
    const name = readText(element, 'name');
    const earlier = named.get(name);
    if (earlier) element.refuse(`there is already a ${element.tag} called ${quote(name)}, on ${earlier.place}.`);
    named.set(name, element);
  }
  return named;
}

async function loadSRDF(srdf: FileInput, links: LinkDescription[], warnings: string[]): Promise<PairRule> {
  const { name, bytes } = await openXML(srdf);
  const known = new Set(links.map((link) => link.name));
  return inFile(name, () => readSRDF(parseRobotXML(bytes), known, (message) => warnings.push(`${name}: ${message}`)));
}
