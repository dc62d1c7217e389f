// Reads the compiler's texts into lines. Each form says in its own way where a line came from, and
// here that becomes its `origin`, "path:line", which all that came from one source line share.
'use strict';

const originOf = (path, line) => (path === undefined ? undefined : `${path}:${line}`);
const splitLines = (text) => text.replace(/\n$/, '').split('\n');

// Paths are quoted as bytes, with escapes that each form has its own pattern for.
function unquote(text, escape, byteOf) {
  const utf8 = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  const bytes = utf8.join('').replace(escape, (_, code) => String.fromCharCode(byteOf(code)));
  return new TextDecoder().decode(Uint8Array.from(bytes, (character) => character.charCodeAt(0)));
}

function readSource(path, text) {
  return splitLines(text).map((line, index) => ({
    text: line,
    number: index + 1,
    origin: originOf(path, index + 1),
  }));
}

// A function's first line ends in <path:line:column>. A node ends in <line:column>, or if it does
// not, stands where its parent does.
function readTree(text) {
  const origins = [];
  let path;
  return splitLines(text).map((whole) => {
    const depth = whole.search(/\S|$/) / 2;
    const place = whole.match(depth ? /^(.*) {2}<()(\d+):\d+>$/ : /^(.*?) {2}<(.*):(\d+):\d+>$/);
    if (depth === 0) path = place?.[2];
    origins[depth] = place ? originOf(path, place[3]) : origins[depth - 1];
    const node = ' '.repeat(depth) + (place ? place[1] : whole).trimStart();
    return { text: node, origin: origins[depth], isHeading: !depth && !!whole };
  });
}

// An instruction ends in !file:line:column. Each line also learns its function and its block.
function readIr(text) {
  const paths = new Map();
  const lines = [];
  let owner;
  let block;
  for (const whole of splitLines(text)) {
    const file = whole.match(/^file (\d+) "(.*)"( system)?$/);
    if (file && !file[3]) paths.set(file[1], unquote(file[2], /\\(..)/g, (hex) => parseInt(hex, 16)));
    if (file || whole.startsWith('version ') || (!whole && !lines.length)) continue;

    const place = whole.match(/^((?:[^"]|"[^"]*")*?) !(\d+):(\d+):(\d+)(.*)$/);
    const heading = whole.match(/^(?:kernel|func) @("[^"]*"|[^(]*)/);
    if (heading) owner = heading[1];
    block = whole.match(/^([\w.$]+):/)?.[1] ?? (whole.startsWith(' ') ? block : undefined);
    lines.push({
      text: place ? place[1] + place[5] : whole,
      origin: place ? originOf(paths.get(place[2]), place[3]) : undefined,
      column: place?.[4],
      isHeading: !!heading,
      owner,
      block,
    });
  }
  return lines;
}

// A .loc holds for the instructions after it. Its .file comes at the end, with a whole path.
function readPtx(text, sourcePaths) {
  const paths = new Map();
  for (const [, number, quoted] of text.matchAll(/^\s*\.file\s+(\d+)\s+"(.*)"/gm)) {
    const whole = unquote(quoted, /\\([0-7]{3}|.)/g, (code) =>
      code.length === 3 ? parseInt(code, 8) : code.charCodeAt(0));
    paths.set(number, closestPath(whole, sourcePaths));
  }
  const lines = [];
  let origin;
  for (const whole of splitLines(text)) {
    const place = whole.match(/^\s*\.loc\s+(\d+)\s+(\d+)/);
    if (place) origin = originOf(paths.get(place[1]), place[2]);
    if (whole === '}') origin = undefined;
    if (place || /^\s*\.file\s/.test(whole)) continue;
    lines.push({
      text: whole,
      origin: /^\s+\S/.test(whole) ? origin : undefined,
      isHeading: /^(\.\w+ )*\.(entry|func) /.test(whole),
    });
  }
  return lines;
}

// The path, among the user's, that has the most of its last parts in common with `whole`.
function closestPath(whole, paths) {
  const parts = whole.split('/').reverse();
  const shared = (path) => {
    const own = path.split('/').reverse();
    const index = own.findIndex((part, i) => part !== parts[i]);
    return index < 0 ? own.length : index;
  };
  return paths.filter(shared).sort((a, b) => shared(b) - shared(a))[0];
}

// What each outermost use of a macro became, by origin.
function readMacros(text) {
  const uses = new Map();
  for (const [, origin, name, tokens] of text.matchAll(/^(.*?:\d+):\d+\t(.*?)\t(.*)$/gm)) {
    uses.set(origin, [...(uses.get(origin) ?? []), `${name} \u2192 ${tokens || '(nothing)'}`]);
  }
  return uses;
}

// The optimiser's remarks, by origin.
function readRemarks(text) {
  const remarks = new Map();
  for (const [, origin, remark] of text.matchAll(/^(.*?:\d+):\d+: remark: (.*)$/gm)) {
    remarks.set(origin, (remarks.get(origin) ?? new Set()).add(remark));
  }
  return remarks;
}

// The highest register pressure at each line, by origin.
function readPressure(text) {
  const pressure = new Map();
  for (const [, origin, count] of text.matchAll(/^(.*)\t(\d+)$/gm)) {
    pressure.set(origin, Math.max(pressure.get(origin) ?? 0, Number(count)));
  }
  return pressure;
}
