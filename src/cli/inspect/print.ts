import { extentsOf } from '../../check/parts/part.ts';
import { formatNumber, formatPoint, grouped, plural } from '../../check/text.ts';
import type { Bounds } from '../../core/types.ts';
import { tableLines } from '../shared/table.ts';
import type { Defects, InspectedPart, Inspection } from './inspect.ts';

/** The parts as a table, and a last line that sums them up. */
export async function inspectionLines({ parts, triangles, bounds, unit }: Inspection): Promise<string[]> {
  if (parts.length === 0) return ['No parts.'];
  const table = await tableLines<InspectedPart>(
    [
      { title: 'Part', cell: ({ name }) => name },
      { title: 'Triangles', right: true, cell: (part) => grouped(part.triangles) },
      { title: 'Min', cell: (part) => cornerText(part.bounds, 'min') },
      { title: 'Max', cell: (part) => cornerText(part.bounds, 'max') },
      { title: 'Shells', right: true, cell: ({ shells }) => grouped(shells) },
      { title: 'Closed', cell: ({ closed, repaired }) => (!closed ? 'no' : repaired.length > 0 ? 'repaired' : 'yes') },
      { title: 'Volume', right: true, cell: ({ volume }) => (volume === null ? '-' : formatNumber(volume, 6)) },
      { title: 'Defects', cell: ({ defects }) => defectsText(defects) },
    ],
    parts,
  );
  const extent = `from (${cornerText(bounds, 'min')}) to (${cornerText(bounds, 'max')})`;
  const inUnit = unit ? `in ${unit}` : 'in no stated unit';
  return [...table, '', `${plural(parts.length, 'part')}, ${plural(triangles, 'triangle')}, ${extent} ${inUnit}.`];
}

function cornerText(box: Bounds, corner: keyof Bounds): string {
  return formatPoint(box[corner], Math.max(...extentsOf(box)));
}

function defectsText(defects: Defects): string {
  const counts: [number, string][] = [
    [defects.boundaryEdges, 'open edge'],
    [defects.nonManifoldEdges, 'non-manifold edge'],
    [defects.miswoundEdges, 'miswound edge'],
    [defects.zeroAreaTriangles, 'zero-area triangle'],
  ];
  const found = counts.filter(([count]) => count > 0).map(([count, noun]) => plural(count, noun));
  return [...(defects.inward ? ['wound inward'] : []), ...found].join(', ') || 'none';
}
