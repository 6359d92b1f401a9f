// The BIM Collaboration Format 2.1 of buildingSMART: a zip with a folder for each topic.
import { strToU8, type Zippable, zipSync } from 'fflate';
import { convert, readUnit } from '../../io/model/units.ts';
import { Vector } from '../../math/vector.ts';
import { unnumbered } from '../parts/names.ts';
import { isGlobalId } from '../parts/part.ts';
import { type CheckedPair, failuresOf, placeOf, type Report } from '../report.ts';
import { detailsOf, titleOf } from './words.ts';
import { type Element, element, writeXML } from './xml.ts';

/** How far the camera stands from a fault: this many times its distance, and at least so many metres. */
const RANGE = { share: 10, building: 2, machine: 0.05 };
/** A three-quarter view from above, with Z up as in IFC. */
const DIRECTION = [-2 / 7, 6 / 7, -3 / 7];
/** The format allows 45 to 60 degrees. */
const FIELD_OF_VIEW = 50;
const COLORS = ['3D9BE0', 'E69F00'];

/** A report as the bytes of a BCF 2.1 file, with a topic and a viewpoint for each of its `failures`. */
export async function toBCF(report: Report): Promise<Uint8Array> {
  const failures = failuresOf(report);
  const metres = convert(1, readUnit(report.unit, 'BCF is in metres, so report.unit'), 'm');
  const file = (root: Element): Uint8Array => strToU8(writeXML(root));
  const files: Zippable = {
    'bcf.version': file(element('Version', { VersionId: '2.1' }, text('DetailedVersion', '2.1'))),
  };
  const created = new Date().toISOString();
  for (const [index, pair] of failures.entries()) {
    const [topic, viewpoint] = await guidsFor(pair, (guid) => guid in files);
    files[topic] = {
      'markup.bcf': file(markup(pair, report, { topic, viewpoint, index, created })),
      'viewpoint.bcfv': file(visualization(pair, viewpoint, metres)),
    };
  }
  return zipSync(files);
}

const text = (tag: string, ...lines: string[]): Element => element(tag, {}, ...lines);

/** A fault keeps its GUID from run to run, so that importing a later file updates its topic. */
async function guidsFor(pair: CheckedPair, isTaken: (guid: string) => boolean): Promise<string[]> {
  const ids = [pair.idA, pair.idB];
  // Numbered ids shift with the order of the parts, so the place must tell such pairs apart.
  const place = ids.every(isGlobalId) ? [] : placeOf(pair).map((x) => x.toPrecision(9));
  let topic = await guidOf(ids.map(unnumbered).sort(), place);
  while (isTaken(topic)) topic = await guidOf(topic, pair.a, pair.b);
  return [topic, await guidOf(topic)];
}

/** A UUID of version 8, made from a SHA-256 digest as RFC 9562 describes. */
async function guidOf(...facts: unknown[]): Promise<string> {
  const bytes = new Uint8Array(
    await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(facts))),
    0,
    16,
  );
  bytes[6] = 0x80 | (bytes[6] & 0x0f);
  bytes[8] = 0x80 | (bytes[8] & 0x3f);
  const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
  return digits.replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

interface Labels {
  topic: string;
  viewpoint: string;
  index: number;
  created: string;
}

function markup(pair: CheckedPair, report: Report, { topic, viewpoint, index, created }: Labels): Element {
  return element(
    'Markup',
    {},
    element(
      'Topic',
      { Guid: topic, TopicType: 'Clash', TopicStatus: 'Open' },
      text('Title', titleOf(pair, report)),
      text('Index', String(index)),
      text('CreationDate', created),
      text('CreationAuthor', 'Osculate'),
      text('Description', ...detailsOf(pair, report)),
    ),
    element('Viewpoints', { Guid: viewpoint }, text('Viewpoint', 'viewpoint.bcfv')),
  );
}

function visualization(pair: CheckedPair, guid: string, metres: number): Element {
  const ids = [pair.idA, pair.idB];
  const components = ids.map((id) =>
    isGlobalId(unnumbered(id))
      ? element('Component', { IfcGuid: unnumbered(id) })
      : element('Component', {}, text('OriginatingSystem', 'Osculate'), text('AuthoringToolId', id)),
  );
  const least = ids.some((id) => isGlobalId(unnumbered(id))) ? RANGE.building : RANGE.machine;
  const range = Math.max(least, RANGE.share * metres * Math.abs(pair.distance));
  const direction = new Vector().copyList(DIRECTION);
  const eye = new Vector(...placeOf(pair));
  eye.addScaled(eye.scale(eye, metres), direction, -range);
  const up = new Vector(0, 0, 1);
  up.addScaled(up, direction, -direction.z).normalize();
  const vector = (tag: string, { x, y, z }: Vector): Element =>
    element(tag, {}, text('X', String(x)), text('Y', String(y)), text('Z', String(z)));
  return element(
    'VisualizationInfo',
    { Guid: guid },
    element(
      'Components',
      {},
      element('Selection', {}, ...components),
      // The rest of a building would hide the fault, so only the two parts are shown, if a viewer can find them.
      components.every(({ attributes }) => attributes.IfcGuid)
        ? element('Visibility', { DefaultVisibility: 'false' }, element('Exceptions', {}, ...components))
        : element('Visibility', { DefaultVisibility: 'true' }),
      element(
        'Coloring',
        {},
        ...components.map((component, side) => element('Color', { Color: COLORS[side] }, component)),
      ),
    ),
    element(
      'PerspectiveCamera',
      {},
      vector('CameraViewPoint', eye),
      vector('CameraDirection', direction),
      vector('CameraUpVector', up),
      text('FieldOfView', String(FIELD_OF_VIEW)),
    ),
  );
}
