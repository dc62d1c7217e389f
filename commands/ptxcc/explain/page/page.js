// The page itself: five panes, one chosen pass and one chosen source line. Everything that came from
// the user goes into the document as text nodes, never as markup.
'use strict';

const find = (selector) => document.querySelector(selector);
const contents = (kind) => [...document.querySelectorAll(`#content > .${kind}`)];
const content = (kind) => contents(kind)[0]?.textContent;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// Colouring. Each language is one pattern, whose groups are named after the classes of the spans.
const CUDA_WORDS =
  'auto|bool|break|case|char|class|const|constexpr|continue|default|do|double|else|enum|extern|' +
  'float|for|goto|if|inline|int|long|namespace|return|short|sizeof|static|struct|switch|template|' +
  'typedef|typename|union|unsigned|using|virtual|void|volatile|while|__\\w+__';
const SYNTAX = {
  source: new RegExp(
    '(?<comment>//.*|/\\*.*?(?:\\*/|$)|^\\s*\\*(?:[ /].*)?$)|(?<string>"(?:\\\\.|[^"])*")|' +
    `(?<keyword>^\\s*#\\s*\\w+|\\b(?:${CUDA_WORDS})\\b)|(?<number>\\b\\d[\\w.]*)|` +
    '(?<name>\\b(?:threadIdx|blockIdx|blockDim|gridDim)\\b)', 'g'),
  tree: /(?<keyword>^\s*[a-z]+)|(?<comment> : .*)/g,
  ir: /(?<string>"[^"]*")|(?<name>[%@][\w.$]+)|(?<keyword>(?<=^ +|= )[a-z]+)|(?<number>(?<= )-?\d[\w.+-]*)/g,
  ptx: /(?<comment>\/\/.*)|(?<name>%[\w.$]+)|(?<keyword>(?<=^\s+(?:@\S+\s+)?)[a-z]\w*)|(?<number>(?<=[ \t+])-?\d\w*)/g,
};

function colour(text, syntax) {
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(syntax)) {
    const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
    parts.push(text.slice(done, match.index), element('span', kind, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)];
}

const ROW_HEIGHT = 17; // as in page.css
const MOST_ROWS_IN_SIGHT = 200;

// A column of lines, which knows the rows that came from each source line.
class Pane {
  constructor(id) {
    this.id = id;
    this.box = find(`#${id} .lines`);
    this.rows = new Map();
    this.box.addEventListener('click', ({ target }) => {
      if (getSelection().isCollapsed) select(target.closest('.line')?.line.origin, this);
    });
    this.box.addEventListener('mouseover', ({ target }) => hover(target.closest('.line')?.line.origin));
    this.box.addEventListener('scroll', () => this.colourRowsInSight());
    this.box.addEventListener('mouseleave', () => hover(undefined));
  }

  show(lines) {
    const rows = document.createDocumentFragment();
    this.rows.clear();
    for (const line of lines) {
      const row = element('div', `line ${line.change ?? ''} ${line.isHeading ? 'heading' : ''}`, line.text);
      row.line = line;
      if (line.number) row.dataset.number = line.number;
      if (line.pressure !== undefined) {
        row.dataset.pressure = line.pressure;
        row.style.setProperty('--share', `${100 * line.pressure / highestPressure}%`);
      }
      if (line.origin) {
        if (!this.rows.has(line.origin)) this.rows.set(line.origin, []);
        this.rows.get(line.origin).push(row);
      }
      if (compiledOrigins.has(line.origin)) {
        row.classList.add('located');
        row.style.setProperty('--hue', (line.origin.match(/\d+$/)[0] * 137) % 360);
      }
      rows.append(row);
    }
    this.box.replaceChildren(rows);
    this.colourRowsInSight();
  }

  colourRowsInSight() {
    const { children, scrollTop } = this.box;
    const shown = this.box.classList.contains('changes')
      ? [...children] : [...children].filter((row) => row.line.change !== 'removed');
    const first = Math.floor(scrollTop / ROW_HEIGHT);
    for (const row of shown.slice(first, first + MOST_ROWS_IN_SIGHT)) {
      if (row.isColoured || row.line.isHeading || row.line.change === 'remark') continue;
      row.isColoured = true;
      row.replaceChildren(...colour(row.line.text, SYNTAX[this.id]));
    }
  }

  mark(className, origin) {
    this.box.querySelectorAll(`.${className}`).forEach((row) => row.classList.remove(className));
    this.rows.get(origin)?.forEach((row) => row.classList.add(className));
  }

  // Scrolls to the first of these rows, unless one is in sight.
  reveal(rows = []) {
    const shown = rows.filter((row) => row.offsetParent);
    const { scrollTop, clientHeight } = this.box;
    const isInSight = (row) => row.offsetTop >= scrollTop && row.offsetTop < scrollTop + clientHeight - 20;
    if (shown.length && !shown.some(isInSight)) this.box.scrollTop = shown[0].offsetTop - clientHeight / 4;
    this.colourRowsInSight();
  }
}

// The IR after one pass. A large module has megabytes of these, so each is read when first needed.
class Stage {
  #lines;
  #merged;

  constructor({ dataset, textContent }, previous, idle) {
    Object.assign(this, { name: dataset.name, summary: dataset.summary, text: textContent, previous, idle });
    this.graphs = dataset.graphs.split(' ').map(Number);
  }

  get lines() { return (this.#lines ??= readIr(this.text)); }

  get merged() {
    return (this.#merged ??= this.previous ? compareLines(this.previous.lines, this.lines) : this.lines);
  }

  get functions() { return this.lines.filter((line) => line.isHeading && line.text.endsWith('{')); }
}

// The passes that changed something. Each remembers those just before it that did not.
function readStages() {
  const read = [];
  const idle = [];
  for (const stage of contents('stage')) {
    if (stage.textContent) read.push(new Stage(stage, read.at(-1), idle.splice(0)));
    else idle.push(stage.dataset.name);
  }
  return read;
}

function sourceLines() {
  const remarks = readRemarks(content('remarks'));
  const macros = readMacros(find('#show-macros').checked ? content('macros') : '');
  const files = contents('source');
  return files.flatMap(({ dataset, textContent }) => [
    ...(files.length > 1 ? [{ text: dataset.path, isHeading: true }] : []),
    ...readSource(dataset.path, textContent).flatMap((line) => [
      { ...line, pressure: pressure.get(line.origin) },
      ...(macros.get(line.origin) ?? []).map((text) => ({ text, change: 'expansion', origin: line.origin })),
      ...[...(remarks.get(line.origin) ?? [])].map((text) => ({ text, change: 'remark', origin: line.origin })),
    ]),
  ]);
}

const stages = readStages();
const pressure = readPressure(content('pressure'));
const highestPressure = Math.max(1, ...pressure.values());
const drawings = content('drawings')?.match(/<svg[^]*?<\/svg>/g);
const compiledOrigins = new Set(stages[0].lines.map((line) => line.origin).filter(Boolean));
const panes = Object.fromEntries(['source', 'tree', 'ir', 'ptx'].map((id) => [id, new Pane(id)]));
const state = { stage: 0, origin: undefined, hovered: undefined, marking: undefined };

// Graphs

function blockRows(name) {
  const owner = find('#graph-function').value;
  return [...panes.ir.box.children].filter(
    ({ line }) => line.owner === owner && line.block === name && line.change !== 'removed');
}

function markBlocks() {
  const owner = find('#graph-function').value;
  const lines = stages[state.stage].lines.filter(
    (line) => state.origin && line.origin === state.origin && line.owner === owner);
  const blocks = new Set(lines.map((line) => line.block));
  for (const node of document.querySelectorAll('.drawing .node')) {
    node.classList.toggle('chosen', blocks.has(node.querySelector('title').textContent));
  }
  const first = find('.drawing .node.chosen');
  first?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

function showGraph() {
  const { graphs } = stages[state.stage];
  const index = find('#graph-function').selectedIndex;
  const drawing = drawings?.[graphs[2 * index + Number(find('#graph-kind').value)] - 1];
  const excuse = !drawings && index >= 0
    ? 'Graphviz was not found when this page was made. Install it to see the graphs.'
    : index < 0 ? 'There are no functions.' : 'This function has too many blocks to draw.';
  find('.drawing').replaceChildren(
    drawing ? new DOMParser().parseFromString(drawing, 'image/svg+xml').documentElement : excuse);
  const picture = find('.drawing svg');
  picture?.style.setProperty('--width', picture.getAttribute('width'));
  for (const node of document.querySelectorAll('.drawing .node')) {
    node.addEventListener('click', () => {
      const rows = blockRows(node.querySelector('title').textContent);
      select(rows.findLast((row) => row.line.origin)?.line.origin, panes.ir);
      panes.ir.reveal(rows.slice(0, 1));
    });
  }
  markBlocks();
}

// The graph follows the chosen line into its function, and starts with a kernel.
function chooseFunction() {
  const menu = find('#graph-function');
  const { functions, lines } = stages[state.stage];
  const holders = lines.filter((line) => state.origin && line.origin === state.origin && line.block);
  const kernel = functions.find((line) => line.text.startsWith('kernel'));
  const wishes = [
    holders.find((line) => line.owner === menu.value)?.owner, holders[0]?.owner, menu.value, kernel?.owner,
  ];
  menu.replaceChildren(...functions.map((line) => new Option(line.owner)));
  const wish = wishes.find((name) => functions.some((line) => line.owner === name));
  if (wish) menu.value = wish;
  showGraph();
}

// Choosing lines and passes

function hover(origin) {
  if (origin === state.hovered) return;
  state.hovered = origin;
  Object.values(panes).forEach((pane) => pane.mark('near', origin));
}

// Lights up the passes that changed the chosen line, one at a time so that the page stays alive.
function markPasses(index) {
  const { origin } = state;
  const stage = stages[index];
  clearTimeout(state.marking);
  stage.button.classList.toggle('touches',
    !!origin && stage.merged.some((line) => line.change && line.origin === origin));
  if (stages[index + 1]) state.marking = setTimeout(markPasses, 0, index + 1);
}

function select(origin, clickedPane) {
  state.origin = origin;
  for (const pane of Object.values(panes)) {
    pane.mark('chosen', origin);
    if (pane !== clickedPane) pane.reveal(pane.rows.get(origin));
  }
  markPasses(0);
  chooseFunction();
}

function describeStage(stage) {
  const count = (change) => stage.merged.filter((line) => line.change === change).length;
  const size = stage.lines.filter((line) => line.text.startsWith(' ')).length;
  const changes = state.stage ? `${count('added')} lines added, ${count('removed')} removed; ` : '';
  const idle = stage.idle.length ? ` Just before it, with nothing to do: ${stage.idle.join(', ')}.` : '';
  find('#summary').replaceChildren(
    element('b', '', stage.name), ` ${stage.summary} `,
    element('span', 'detail', `${changes}${size} instructions.${idle}`));
  find('#ir h2 span').textContent = `IR after ${stage.name}`;
}

function showStage(index) {
  const stage = stages[index];
  if (!stage) return;
  state.stage = index;
  stages.forEach((other) => other.button.classList.toggle('current', other === stage));
  describeStage(stage);
  panes.ir.show(stage.merged);
  select(state.origin);
  if (!state.origin) panes.ir.reveal([...panes.ir.box.querySelectorAll('.added, .removed')]);
}

function stepLine(direction) {
  const origins = [...panes.source.rows.keys()].filter((origin) => compiledOrigins.has(origin));
  select(origins[origins.indexOf(state.origin) + direction] ?? state.origin);
}

function showMeaning(row) {
  const meaning = row && explainPtx(row.line.text);
  if (!meaning) return;
  const details = meaning.details.map(
    ([word, is]) => element('span', 'detail', element('code', '', word), ` ${is}`));
  find('#meaning').replaceChildren(
    element('div', '', element('code', '', meaning.term), ` ${meaning.sentence}`), ...details);
}

function addToggle(section) {
  const box = Object.assign(document.createElement('input'), { type: 'checkbox', checked: true });
  box.addEventListener('change', () => { section.hidden = !box.checked; });
  find('#toggles').append(element('label', '', box, ` ${section.dataset.title}`));
}

function listen() {
  const keys = {
    ArrowLeft: () => showStage(state.stage - 1),
    ArrowRight: () => showStage(state.stage + 1),
    ArrowUp: () => stepLine(-1),
    ArrowDown: () => stepLine(1),
    Escape: () => select(undefined),
  };
  document.addEventListener('keydown', (event) => {
    if (!keys[event.key] || event.target.tagName === 'SELECT' || event.altKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  panes.ptx.box.addEventListener('mouseover', ({ target }) => showMeaning(target.closest('.line')));
  find('#graph-kind').addEventListener('change', showGraph);
  find('#graph-function').addEventListener('change', showGraph);
  find('#show-macros').addEventListener('change', () => {
    panes.source.show(sourceLines());
    select(state.origin);
  });
  find('#show-pressure').addEventListener('change', ({ target }) => {
    panes.source.box.classList.toggle('pressure', target.checked);
  });
  find('#show-changes').addEventListener('change', ({ target }) => {
    panes.ir.box.classList.toggle('changes', target.checked);
    panes.ir.colourRowsInSight();
  });
}

function start() {
  document.title = find('h1').textContent = content('title');
  document.querySelectorAll('main > section').forEach(addToggle);
  stages.forEach((stage, index) => {
    stage.button = element('button', '', stage.name);
    stage.button.title = stage.summary;
    stage.button.addEventListener('click', () => showStage(index));
    find('#passes').append(stage.button);
  });
  panes.source.show(sourceLines());
  panes.tree.show(readTree(content('tree')));
  panes.ptx.show(readPtx(content('ptx'), contents('source').map((file) => file.dataset.path)));
  panes.ir.box.classList.add('changes');
  listen();
  showStage(0);
  panes.source.reveal([...panes.source.box.querySelectorAll('.located')].slice(0, 1));
}

start();
