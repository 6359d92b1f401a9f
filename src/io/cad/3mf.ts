// Reads 3MF: the core specification, and the production extension's objects in other parts of the package.
import { unzipSync } from 'fflate';
import { describe, OsculateError } from '../../core/errors.ts';
import { emptyAssembly, partsOf } from '../model/assembly.ts';
import { CUT_OFF, checkLimit, damaged, inFile, unsupported } from '../model/faults.ts';
import { Growing } from '../model/growing.ts';
import { type Geometry, type Model, VertexPool } from '../model/model.ts';
import { type Affine, IDENTITY } from '../model/placement.ts';
import { convert, readUnit, type Unit } from '../model/units.ts';
import { parseDecimal } from '../readers/numbers.ts';
import { unescapeURI } from '../readers/text.ts';
import { parseXML, type XMLElement } from '../readers/xml.ts';

/** Extensions that keep geometry somewhere other than in the triangles. */
const UNREAD_EXTENSION = /beamlattice|boolean|displacement|securecontent|volumetric|implicit|slice/i;

/** One XML part of the package. */
interface ModelPart {
  root: XMLElement;
  unit: Unit;
  objects: Map<string | undefined, XMLElement>;
  /** By `<mesh>` element. */
  meshes: Map<XMLElement, Geometry>;
}

export async function read3MF(bytes: Uint8Array): Promise<Model> {
  const files = unpack(bytes);
  const relationships = files.get('_rels/.rels');
  const links = relationships ? (await inFile('_rels/.rels', () => parseXML(relationships))).children : [];
  const start = links.find(({ attributes }) => attributes.Type?.endsWith('/3dmodel'))?.attributes.Target;
  if (!start) unsupported('this zip file is not 3MF. If there is a model inside, unpack it first.');

  const parts = new Map<string, ModelPart>();
  const open = async (path: string): Promise<ModelPart> => {
    const name = partName(path);
    const xml = files.get(name) ?? damaged(describe(path), 'the package does not hold this model.');
    parts.set(name, parts.get(name) ?? (await inFile(name, () => readModelPart(xml))));
    return parts.get(name) as ModelPart;
  };
  const main = await open(start);
  const warnings: string[] = [];
  const root = emptyAssembly('', main.root.place);
  const build = main.root.needChild('build');
  // Grows as objects are found.
  const found = new Map([[build, { assembly: root, part: main }]]);
  for (const [element, { assembly, part }] of found) {
    const scale = convert(1, part.unit, main.unit);
    for (const use of element.child('components')?.all('component') ?? element.all('item')) {
      const [, path] = Object.entries(use.attributes).find(([name]) => name.endsWith(':path')) ?? [];
      const holder = path ? await open(path) : part;
      const id = use.needAttribute('objectid');
      const object = holder.objects.get(id) ?? use.refuse(`there is no object with the id ${describe(id)}.`);
      const name = object.attributes.name || use.attributes.partnumber || (element === build ? `object ${id}` : '');
      const member = found.get(object) ?? { assembly: emptyAssembly(name, object.place), part: holder };
      found.set(object, member);
      assembly.members.push({ assembly: member.assembly, map: readTransform(use, scale) });
    }
    const mesh = element.child('mesh');
    const geometry = mesh && part.meshes.get(mesh);
    if (!mesh || !geometry) continue;
    const { type = 'model' } = element.attributes;
    const warn = (text: string): number => warnings.push(`${element.place}: ${describe(assembly.name)} ${text}`);
    if (mesh.children.some(({ tag }) => tag.endsWith(':beamlattice'))) warn('has a beam lattice, which is left out.');
    if (type === 'support' || type === 'other') warn(`is of the type "${type}", and is left out.`);
    else if (geometry.indices.length === 0) warn('has no triangles, and is left out.');
    else
      assembly.bodies.push({ name: '', geometry: { ...geometry, vertices: geometry.vertices.map((x) => x * scale) } });
  }
  return { parts: partsOf(root), unit: main.unit, warnings };
}

/** Part names are URLs, in which letter case makes no difference. */
function partName(path: string): string {
  return unescapeURI(path)
    .replace(/^\.?\//, '')
    .toLowerCase();
}

/** Unpacks the XML alone. The zip's directory is added up first, and no entry may grow past what that states. */
function unpack(bytes: Uint8Array): Map<string, Uint8Array> {
  const isXML = ({ name }: { name: string }): boolean => /\.(model|rels)$/i.test(name);
  let [entries, total] = [0, 0];
  try {
    unzipSync(bytes, {
      filter: (entry) => {
        total += isXML(entry) ? Math.max(entry.size, entry.originalSize) : 0;
        checkLimit('files in a zip', ++entries);
        checkLimit('bytes of XML', total, 'once unpacked');
        return false;
      },
    });
    return new Map(Object.entries(unzipSync(bytes, { filter: isXML })).map(([name, xml]) => [partName(name), xml]));
  } catch (cause) {
    if (cause instanceof OsculateError) throw cause;
    throw new OsculateError('INVALID_FILE', `the zip file is damaged. ${CUT_OFF}`, { cause });
  }
}

/** Vertices and triangles are taken as they are parsed: there may be millions. */
function readModelPart(xml: Uint8Array): ModelPart {
  const meshes = new Map<XMLElement, Geometry>();
  let vertices = new Growing(Float64Array);
  let indices = new Growing(Uint32Array);
  const root = parseXML(xml, (element) => {
    if (element.tag === 'vertex') for (const axis of ['x', 'y', 'z']) vertices.push(readNumber(element, axis));
    else if (element.tag === 'triangle') {
      for (const corner of ['v1', 'v2', 'v3']) indices.push(readIndex(element, corner, vertices.length / 3));
    } else if (element.tag === 'mesh') {
      meshes.set(element, new VertexPool(vertices.view()).extract(indices.view()));
      [vertices, indices] = [new Growing(Float64Array), new Growing(Uint32Array)];
    }
    return element.tag === 'vertex' || element.tag === 'triangle';
  });
  const { unit = 'millimeter', requiredextensions = '' } = root.attributes;
  for (const prefix of requiredextensions.split(/\s+/)) {
    const name = UNREAD_EXTENSION.exec(root.attributes[`xmlns:${prefix}`] ?? '')?.[0];
    if (name) unsupported(`the required extension "${name}" is not read. Export plain meshes.`);
  }
  const objects = root.needChild('resources').all('object');
  return {
    root,
    unit: readUnit(unit, '"unit"'),
    objects: new Map(objects.map((object) => [object.attributes.id, object])),
    meshes,
  };
}

function readNumber(element: XMLElement, name: string, text = element.needAttribute(name)): number {
  const value = parseDecimal(text.trim());
  if (!Number.isNaN(value)) return value;
  const advice = text.includes(',') ? ' Export with a decimal point (an English locale).' : '';
  return element.refuse(
    `"${name}" of <${element.tag}> holds ${describe(text)}, which is not a finite number.${advice}`,
  );
}

function readIndex(triangle: XMLElement, name: string, count: number): number {
  const index = readNumber(triangle, name);
  if (Number.isInteger(index) && index >= 0 && index < count) return index;
  return triangle.refuse(`vertex index ${index} is out of range: there are ${count} vertices, counted from 0.`);
}

/** 3MF lists the images of the axes and then of the origin, as `Affine` does. */
function readTransform(use: XMLElement, scale: number): Affine {
  const words = use.attributes.transform?.match(/\S+/g);
  if (!words) return IDENTITY;
  if (words.length !== 12) use.refuse(`"transform" must hold 12 numbers, but holds ${words.length}.`);
  return words.map((word, i) => readNumber(use, 'transform', word) * (i < 9 ? 1 : scale));
}
