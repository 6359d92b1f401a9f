// Gathers what the page of each subcommand shows.
import { basename } from 'node:path';
import type { Outcome } from '../../check/run.ts';
import { plural, printable } from '../../check/text.ts';
import type { Collider, ConvexHull, Decomposition } from '../../index.ts';
import type { Assembly } from '../shared/assembly.ts';
import type { CheckData, DecompositionData, PageData } from './data.ts';
import { modelOf } from './model.ts';

type Part = Collider & { name: string };

const MOST_TITLED = 2;

export function describePage(files: string[], unit: string | null, warnings: string[]): PageData {
  const names = files.slice(0, MOST_TITLED).map((file) => basename(file));
  const more = files.length > MOST_TITLED ? ` and ${plural(files.length - MOST_TITLED, 'more file')}` : '';
  // Only glTF states its up. Scene JSON follows the library's shapes, and other files mostly come from CAD.
  const up = /\.(glb|gltf|json)$/i.test(files[0]) ? 'y' : 'z';
  return { title: printable(names.join(', ') + more), unit, up, warnings: [...warnings] };
}

export function checkPage(files: string[], { report, parts }: Outcome): CheckData {
  const { unit, clearance, tolerance, hull, rules, fixed = null } = report;
  const page = describePage(files, unit, report.warnings);
  const places = new Map(parts.map(({ name }, i) => [name, i]));
  const placeOf = (name: string): number => places.get(name) as number;
  const pairs = report.pairs.map((pair) => ({ ...pair, a: placeOf(pair.a), b: placeOf(pair.b) }));
  return {
    view: 'check',
    ...page,
    model: modelOf(parts, page.warnings),
    pairs,
    clearance,
    tolerance,
    hull,
    rules,
    fixed,
  };
}

export function decompositionPage(
  file: string,
  parts: Part[],
  { shape: { children }, error, tolerance, converged }: Decomposition,
  { unit, warnings }: Assembly,
): DecompositionData {
  const page = describePage([file], unit, warnings);
  const named = children.map((child, i) => ({ ...child, name: `Hull ${i + 1}` }));
  const [original, hulls] = [modelOf(parts, page.warnings), modelOf(named, page.warnings)];
  const volumes = children.map(({ shape }) => (shape as ConvexHull).volume);
  return { view: 'decompose', ...page, original, hulls, volumes, error, tolerance, converged };
}
