// JUnit XML, to the schema of Ant's JUnit task, which the readers of CI services all take.
import { failuresOf, type Report } from '../report.ts';
import { plural } from '../text.ts';
import { detailsOf, titleOf } from './words.ts';
import { type Element, element, writeXML } from './xml.ts';

const SUITE = 'osculate check';

/** A report as JUnit XML, with one failed test for each of its `failures`. A report without any has one passed test. */
export function toJUnit(report: Report): string {
  const failures = failuresOf(report).map((pair) => {
    const failure = element(
      'failure',
      { type: pair.status, message: titleOf(pair, report) },
      ...detailsOf(pair, report),
    );
    return testCase(`${pair.a} and ${pair.b}`, failure);
  });
  const cases = failures.length > 0 ? failures : [testCase(`${plural(report.parts, 'part')} checked`)];
  const counts = { tests: cases.length, failures: failures.length, errors: 0, time: 0 };
  const timestamp = new Date().toISOString().slice(0, 19);
  const attributes = { name: SUITE, package: 'osculate', id: 0, hostname: 'localhost', timestamp, ...counts };
  const logs = [element('system-out'), { ...element('system-err'), children: report.warnings }];
  const suite = { ...element('testsuite', attributes), children: [element('properties'), ...cases, ...logs] };
  return writeXML(element('testsuites', {}, suite));
}

function testCase(name: string, ...outcome: Element[]): Element {
  return element('testcase', { name, classname: SUITE, time: 0 }, ...outcome);
}
