// Writers of small STEP, IFC and 3MF files.
import { strToU8, zipSync } from 'fflate';
import { CORNERS, QUADS, TRIANGLES } from './models.ts';

const real = (x) => (Number.isInteger(x) ? `${x}.` : `${x}`.toUpperCase());
const tuple = (numbers) => `(${numbers.map(real)})`;

class ExchangeWriter {
  records = [];

  constructor(readonly schema: string) {}

  /** Returns the entity's reference. */
  add(record) {
    return `#${this.records.push(record)}`;
  }

  get text() {
    const header = `FILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\nFILE_SCHEMA(('${this.schema}'));`;
    const data = this.records.map((record, i) => `#${i + 1}=${record};\n`).join('');
    return `ISO-10303-21;\nHEADER;\n${header}\nENDSEC;\nDATA;\n${data}ENDSEC;\nEND-ISO-10303-21;\n`;
  }

  get bytes() {
    return Buffer.from(this.text);
  }
}

export class StepWriter extends ExchangeWriter {
  application = this.add("APPLICATION_CONTEXT('automotive design')");

  constructor() {
    super('AUTOMOTIVE_DESIGN');
  }

  point = (at) => this.add(`CARTESIAN_POINT('',${tuple(at)})`);
  vertex = (at) => this.add(`VERTEX_POINT('',${this.point(at)})`);
  direction = (along) => this.add(`DIRECTION('',${tuple(along)})`);
  frame = (at = [0, 0, 0], z = [0, 0, 1], x = [1, 0, 0]) =>
    this.add(`AXIS2_PLACEMENT_3D('',${this.point(at)},${this.direction(z)},${this.direction(x)})`);

  context(unit) {
    let length = this.add(`(LENGTH_UNIT()NAMED_UNIT(*)SI_UNIT(${unit === 'm' ? '$' : '.MILLI.'},.METRE.))`);
    if (unit === 'in') {
      const inch = this.add(`LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),${length})`);
      const exponents = this.add('DIMENSIONAL_EXPONENTS(1.,0.,0.,0.,0.,0.,0.)');
      length = this.add(`(CONVERSION_BASED_UNIT('INCH',${inch})LENGTH_UNIT()NAMED_UNIT(${exponents}))`);
    }
    const angle = this.add('(NAMED_UNIT(*)PLANE_ANGLE_UNIT()SI_UNIT($,.RADIAN.))');
    return this.add(
      `(GEOMETRIC_REPRESENTATION_CONTEXT(3)GLOBAL_UNIT_ASSIGNED_CONTEXT((${length},${angle}))REPRESENTATION_CONTEXT('',''))`,
    );
  }

  face(loops, surface, isOutward = true) {
    const bounds = loops.map((loop) => this.add(`FACE_BOUND('',${loop},.T.)`));
    return this.add(`ADVANCED_FACE('',(${bounds}),${this.add(surface)},.${isOutward ? 'T' : 'F'}.)`);
  }

  solid = (faces, name = '') => this.add(`MANIFOLD_SOLID_BREP('${name}',${this.add(`CLOSED_SHELL('',(${faces}))`)})`);

  /** A cube with a corner at `min`. */
  cube(size, min = [0, 0, 0], name = '') {
    const points = CORNERS.map((corner) => this.point(corner.map((x, axis) => min[axis] + size * x)));
    const faces = QUADS.map((quad) => {
      const [a, b, , d] = quad.map((i) => CORNERS[i]);
      const [u, v] = [b, d].map((end) => end.map((x, axis) => x - a[axis]));
      const normal = [0, 1, 2].map((i) => u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3]);
      const plane = this.add(
        `PLANE('',${this.frame(
          a.map((x, axis) => min[axis] + size * x),
          normal,
          u,
        )})`,
      );
      const loop = this.add(`POLY_LOOP('',(${quad.map((i) => points[i])}))`);
      return this.add(`FACE_SURFACE('',(${this.add(`FACE_OUTER_BOUND('',${loop},.T.)`)}),${plane},.T.)`);
    });
    return this.add(`FACETED_BREP('${name}',${this.add(`CLOSED_SHELL('',(${faces}))`)})`);
  }

  /** A rod along Z from the origin, or with `bore` a tube. Both are radii. */
  rod(radius, height, bore = 0) {
    const circles = (r) =>
      [0, height].map((z) => {
        const [corner, curve] = [this.vertex([r, 0, z]), this.add(`CIRCLE('',${this.frame([0, 0, z])},${real(r)})`)];
        return this.add(`EDGE_CURVE('',${corner},${corner},${curve},.T.)`);
      });
    const loop = (edge, sense) => this.add(`EDGE_LOOP('',(${this.add(`ORIENTED_EDGE('',*,*,${edge},.${sense}.)`)}))`);
    const side = (r) => `CYLINDRICAL_SURFACE('',${this.frame()},${real(r)})`;
    const [outer, inner] = [circles(radius), bore ? circles(bore) : []];
    const end = (i, sense, opposite) => [loop(outer[i], sense), ...(bore ? [loop(inner[i], opposite)] : [])];
    return this.solid([
      this.face(end(0, 'F', 'T'), `PLANE('',${this.frame()})`, false),
      this.face(end(1, 'T', 'F'), `PLANE('',${this.frame([0, 0, height])})`),
      this.face([loop(outer[0], 'T'), loop(outer[1], 'F')], side(radius)),
      ...(bore ? [this.face([loop(inner[0], 'F'), loop(inner[1], 'T')], side(bore), false)] : []),
    ]);
  }

  ball(radius) {
    const pole = this.add(`VERTEX_LOOP('',${this.vertex([0, 0, -radius])})`);
    return this.solid([this.face([pole], `SPHERICAL_SURFACE('',${this.frame()},${real(radius)})`)]);
  }

  ring(major, minor) {
    const corner = this.vertex([major + minor, 0, 0]);
    const circle = (frame, radius) =>
      this.add(`EDGE_CURVE('',${corner},${corner},${this.add(`CIRCLE('',${frame},${real(radius)})`)},.T.)`);
    const [round, across] = [circle(this.frame(), major + minor), circle(this.frame([major, 0, 0], [0, -1, 0]), minor)];
    const edges = [`${round},.T.`, `${across},.T.`, `${round},.F.`, `${across},.F.`];
    const loop = this.add(`EDGE_LOOP('',(${edges.map((edge) => this.add(`ORIENTED_EDGE('',*,*,${edge})`))}))`);
    return this.solid([this.face([loop], `TOROIDAL_SURFACE('',${this.frame()},${real(major)},${real(minor)})`)]);
  }

  /** With `isApart`, the items are in a second representation, as SolidWorks and CATIA write them. */
  product(name, items = [], { unit = 'mm', isApart = false } = {}) {
    const product = this.add(`PRODUCT('P','${name}','',(${this.add(`PRODUCT_CONTEXT('',${this.application},'')`)}))`);
    const version = this.add(`PRODUCT_DEFINITION_FORMATION('','',${product})`);
    const stage = this.add(`PRODUCT_DEFINITION_CONTEXT('part definition',${this.application},'design')`);
    const definition = this.add(`PRODUCT_DEFINITION('','',${version},${stage})`);
    const [origin, context] = [this.frame(), this.context(unit)];
    const shape = this.add(`SHAPE_REPRESENTATION('',(${[origin, ...(isApart ? [] : items)]}),${context})`);
    this.add(`SHAPE_DEFINITION_REPRESENTATION(${this.add(`PRODUCT_DEFINITION_SHAPE('','',${definition})`)},${shape})`);
    if (isApart) {
      const solids = this.add(`ADVANCED_BREP_SHAPE_REPRESENTATION('',(${items}),${context})`);
      this.add(`SHAPE_REPRESENTATION_RELATIONSHIP('','',${shape},${solids})`);
    }
    return { definition, shape, origin };
  }

  /** Puts `member` in `assembly`, with its frame `from` on `to`. */
  use(assembly, member, to = this.frame(), { from = member.origin, isReversed = false } = {}) {
    const usage = this.add(`NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',${assembly.definition},${member.definition},$)`);
    const inOrder = (pair) => (isReversed ? pair.reverse() : pair);
    const move = this.add(`ITEM_DEFINED_TRANSFORMATION('','',${inOrder([from, to])})`);
    const relationship = this.add(
      `(REPRESENTATION_RELATIONSHIP('','',${inOrder([member.shape, assembly.shape])})` +
        `REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION(${move})SHAPE_REPRESENTATION_RELATIONSHIP())`,
    );
    const placed = this.add(`PRODUCT_DEFINITION_SHAPE('','',${usage})`);
    this.add(`CONTEXT_DEPENDENT_SHAPE_REPRESENTATION(${relationship},${placed})`);
  }

  mapped = (member, to) =>
    this.add(`MAPPED_ITEM('',${this.add(`REPRESENTATION_MAP(${member.origin},${member.shape})`)},${to})`);

  /** A product whose shape is in another file. */
  external(name, path) {
    const product = this.product(name);
    const document = this.add(`DOCUMENT_FILE('${path}','','',${this.add("DOCUMENT_TYPE('geometry')")},'',$)`);
    this.add(`APPLIED_DOCUMENT_REFERENCE(${document},'',(${product.definition}))`);
    return product;
  }
}

/** A STEP file of one product, whose items `make` writes. */
export function stepPart(name, make, options?) {
  const step = new StepWriter();
  step.product(name, [make(step)].flat(), options);
  return step.bytes;
}

export class IfcWriter extends ExchangeWriter {
  context = this.add(`IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,${this.frame()},$)`);

  /** `millimetres` is the length of the unit. */
  constructor(millimetres = 1) {
    super('IFC4');
    let unit = this.add(`IFCSIUNIT(*,.LENGTHUNIT.,${millimetres === 1 ? '.MILLI.' : '$'},.METRE.)`);
    if (millimetres !== 1 && millimetres !== 1000) {
      const factor = this.add(`IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(${real(millimetres / 1000)}),${unit})`);
      unit = this.add(
        `IFCCONVERSIONBASEDUNIT(${this.add('IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0)')},.LENGTHUNIT.,'x',${factor})`,
      );
    }
    this.add(
      `IFCPROJECT('${this.globalId()}',$,'site',$,$,$,$,(${this.context}),${this.add(`IFCUNITASSIGNMENT((${unit}))`)})`,
    );
  }

  globalId(seed = this.records.length) {
    return `${seed}`.padStart(22, '0');
  }

  point(at) {
    return this.add(`IFCCARTESIANPOINT(${tuple(at)})`);
  }

  frame(at = [0, 0, 0], x = [1, 0, 0]) {
    const axes = [[0, 0, 1], x].map((along) => this.add(`IFCDIRECTION(${tuple(along)})`));
    return this.add(`IFCAXIS2PLACEMENT3D(${this.point(at)},${axes})`);
  }

  /** Upward along Z, centred on `at`. */
  extrusion(profile, height, at?) {
    const up = this.add('IFCDIRECTION((0.,0.,1.))');
    return this.add(`IFCEXTRUDEDAREASOLID(${this.add(profile)},${this.frame(at)},${up},${real(height)})`);
  }

  plane = () => this.add(`IFCAXIS2PLACEMENT2D(${this.point([0, 0])},$)`);
  block = ([x, y, z], at?) =>
    this.extrusion(`IFCRECTANGLEPROFILEDEF(.AREA.,$,${this.plane()},${real(x)},${real(y)})`, z, at);
  column = (radius, height) => this.extrusion(`IFCCIRCLEPROFILEDEF(.AREA.,$,${this.plane()},${real(radius)})`, height);
  body = (items, kind = 'SweptSolid') =>
    this.add(`IFCSHAPEREPRESENTATION(${this.context},'Body','${kind}',(${items}))`);

  element(type, name, seed, body, at?, x?) {
    const shape = this.add(`IFCPRODUCTDEFINITIONSHAPE($,$,(${body}))`);
    const placement = this.add(`IFCLOCALPLACEMENT($,${this.frame(at, x)})`);
    return this.add(`${type}('${this.globalId(seed)}',$,'${name}',$,$,${placement},${shape},$,$)`);
  }

  cut(element, body, at) {
    const opening = this.element('IFCOPENINGELEMENT', 'hole', undefined, body, at);
    this.add(`IFCRELVOIDSELEMENT('${this.globalId()}',$,$,$,${element},${opening})`);
  }
}

export const cubeObject = (attributes) =>
  `<object ${attributes}><mesh>\n<vertices>${CORNERS.map(([x, y, z]) => `<vertex x="${x}" y="${y}" z="${z}"/>`).join('')}</vertices>
<triangles>${TRIANGLES.map(([a, b, c]) => `<triangle v1="${a}" v2="${b}" v3="${c}"/>`).join('')}</triangles></mesh></object>`;

export const modelXML = (objects, items, attributes = '') =>
  `<?xml version="1.0"?>\n<model xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" ${attributes}>
<resources>${objects}</resources>\n<build>${items}</build></model>`;

export function package3MF(model, more = {}) {
  const type = 'http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel';
  const files = {
    '_rels/.rels': `<Relationships><Relationship Id="r" Target="/3D/3dmodel.model" Type="${type}"/></Relationships>`,
    '3D/3dmodel.model': model,
    ...more,
  };
  const entries = Object.entries(files).map(([name, data]) => [name, typeof data === 'string' ? strToU8(data) : data]);
  return Buffer.from(zipSync(Object.fromEntries(entries), { mtime: '2020-06-01' }));
}

/** Two brackets, each of a plate and two pins, one of them written back to front. The pin is drawn in inches. */
export function bracketsSTEP() {
  const step = new StepWriter();
  const [top, bracket] = [step.product('top'), step.product('bracket')];
  const plate = step.product('plate', [step.cube(10)]);
  const pin = step.product('pin', [step.cube(1)], { unit: 'in' });
  step.use(bracket, plate);
  step.use(bracket, pin, step.frame([20, 0, 0], [0, 1, 0]), { from: step.frame([1, 0, 0]) });
  step.use(bracket, pin, step.frame([0, 50, 0], [0, 0, 1], [0, 1, 0]), { isReversed: true });
  step.use(top, bracket);
  step.use(top, bracket, step.frame([0, 0, 200], [1, 2, 2], [2, 1, -2]));
  return step;
}

export function houseIFC() {
  const ifc = new IfcWriter();
  const wall = ifc.element('IFCWALL', String.raw`S\X2\00FC\X0\dwand`, 901, ifc.body([ifc.block([4000, 200, 3000])]));
  ifc.cut(wall, ifc.body([ifc.block([1000, 400, 1000])]), [0, 0, 1000]);
  ifc.element('IFCSPACE', 'room', 902, ifc.body([ifc.block([4000, 4000, 3000])]));
  const table = ifc.body([ifc.block([1000, 500, 50], [0, 0, 700]), ifc.block([100, 100, 700])]);
  const source = ifc.add(`IFCREPRESENTATIONMAP(${ifc.frame()},${table})`);
  for (const [seed, at, x] of [
    [903, [0, 2000, 0], [1, 0, 0]],
    [904, [5e8, 6e9, 0], [0, 1, 0]],
  ]) {
    const operator = ifc.add(`IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,${ifc.point([0, 0, 0])},$,$)`);
    const body = ifc.body([ifc.add(`IFCMAPPEDITEM(${source},${operator})`)], 'MappedRepresentation');
    ifc.element('IFCFURNITURE', 'table', seed, body, at, x);
  }
  return ifc;
}
