// Lays out the report. All of the program's text goes into the page as text, never as markup.
const report = JSON.parse(document.getElementById('report').textContent);
const CONTEXT_LINES = 2, PICTURES = 3;

function add(parent, name, className, ...children) {
  const made = document.createElement(name);
  if (className) made.className = className;
  made.append(...children);
  parent.append(made);
  return made;
}

const sourceOf = ({file, line}) => report.sources[file]?.[line - 1] ?? '';
const placeOf = ({file, line}) => `${file.split('/').pop()}:${line}`;
const counted = (count, noun, plural = noun + 's') => `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;

function addSection(title, shortTitle = title) {
  const section = add(document.querySelector('main'), 'section');
  section.id = `section-${document.querySelectorAll('section').length}`;
  add(section, 'h2', '', title);
  add(document.querySelector('nav'), 'a', '', shortTitle).href = `#${section.id}`;
  return section;
}

function addQuote(parent, place) {
  if (place.file && sourceOf(place)) add(parent, 'code', '', `${String(place.line).padStart(5)} | ${sourceOf(place)}`);
}

// ---- Findings ----

function addFinding(section, finding) {
  const card = add(section, 'div', `card finding ${finding.severity}`);
  const head = add(card, 'p', '', finding.file ? `${placeOf(finding)}: ` : '');
  add(head, 'b', '', `${finding.severity}: ${finding.kind}: `);
  head.append(finding.message);
  addQuote(card, finding);
  const thread = finding.block ? `, block (${finding.block}), thread (${finding.thread})` : '';
  if (finding.kernel) add(card, 'p', 'quiet', `In kernel ${finding.kernel}${thread}; ${counted(finding.count, 'time')}.`);
  for (const note of finding.notes) {
    add(card, 'p', '', note.file ? `${placeOf(note)}: ` : '', note.message);
    addQuote(card, note);
  }
}

function addFindings(findings) {
  const errors = findings.filter(finding => finding.severity === 'error').length;
  const section = addSection(`${counted(errors, 'error')} and ${counted(findings.length - errors, 'warning')}`);
  if (!findings.length) add(section, 'p', 'good', 'The checkers found nothing wrong in this run.');
  for (const finding of findings) addFinding(section, finding);
}

// ---- The profile ----

const whole = count => count ? count.toLocaleString('en') : '';
const average = (part, all) => all ? (part / all).toFixed(1) : '';

// Each is a heading, a cell's text, and whether the line wastes work in that way.
const COLUMNS = [
  ['warp instructions', c => whole(c.warp_instructions)],
  ['active lanes', c => average(c.thread_instructions, c.warp_instructions), c => c.thread_instructions < 24 * c.warp_instructions],
  ['divergent branches', c => whole(c.divergent_branches)],
  ['sectors a load', c => average(c.global_load_sectors, c.global_load_requests),
   c => c.global_excess_sectors > 0 && c.global_load_sectors > 4 * c.global_load_requests],
  ['sectors a store', c => average(c.global_store_sectors, c.global_store_requests),
   c => c.global_excess_sectors > 0 && c.global_store_sectors > 4 * c.global_store_requests],
  ['bank conflicts', c => whole(c.shared_bank_conflicts), c => c.shared_excess_passes > 0],
  ['atomics', c => whole(c.atomics), c => 2 * c.atomic_collisions > c.atomics],
];

const weightOf = line => line.warp_instructions + line.waste;

function addRow(table, number, counts, text) {
  const row = add(table, 'tr');
  add(row, 'td', 'number', number);
  for (const [, show, isWasteful] of COLUMNS) add(row, 'td', counts && isWasteful?.(counts) ? 'wasteful' : '', counts ? show(counts) : '');
  add(row, 'td', 'text', text);
  return row;
}

// Shows the lines that ran, with a few around each, and the rest of a short gap.
function addFile(table, file, lines, heaviest) {
  const byNumber = new Map(lines.map(line => [line.line, line])), text = report.sources[file] ?? [];
  const head = add(table, 'tr');
  for (const heading of ['line', ...COLUMNS.map(column => column[0])]) add(head, 'th', '', heading);
  add(head, 'th', 'text', file);

  const shown = new Set(byNumber.keys());
  lines.forEach(({line}, i) => {
    const next = lines[i + 1]?.line, last = next - line < 6 * CONTEXT_LINES ? next : line + CONTEXT_LINES;
    for (let number = Math.max(1, line - CONTEXT_LINES); number <= Math.min(last, text.length); number++) shown.add(number);
  });
  for (const number of [...shown].sort((a, b) => a - b)) {
    if (number > lines[0].line && !shown.has(number - 1)) addRow(table, '⋮', null, '');
    const counts = byNumber.get(number), row = addRow(table, number, counts, text[number - 1] ?? '');
    const finding = report.findings?.find(each => each.file === file && each.line === number);
    if (finding) row.className = finding.severity;
    if (counts) row.style.setProperty('--share', weightOf(counts) / heaviest);
    row.title = finding?.message ?? counts?.advice ?? '';
  }
}

function addWorstLine(section, line, advice) {
  const card = add(section, 'div', 'card worst');
  add(add(card, 'p'), 'b', '', `${placeOf(line)}: `).after(advice);
  addQuote(card, line);
  if (!line.sample) return;
  const [picture, caption] = drawRequest(line.sample);
  card.append(picture);
  add(card, 'p', 'quiet', caption);
}

function addKernel(kernel) {
  const section = addSection(`Kernel ${kernel.source_name}`, kernel.source_name.replace(/\(.*/, ''));
  add(section, 'p', 'quiet', `${counted(kernel.launches, 'launch', 'launches')}, ` +
      `${counted(kernel.thread_instructions, 'thread instruction')}. The warmer a line, the more work it is. ` +
      'These are counts, not times.');
  const table = add(add(section, 'div', 'scroll'), 'table', 'heat');
  const heaviest = kernel.lines.reduce((most, line) => Math.max(most, weightOf(line)), 1);
  for (const file of new Set(kernel.lines.map(line => line.file)))
    addFile(table, file, kernel.lines.filter(line => line.file === file), heaviest);
  addRow(table, 'all', kernel, '').className = 'total';

  const worst = kernel.lines.find(line => line.file === kernel.worst.file && line.line === kernel.worst.line);
  if (!worst) return;
  addWorstLine(section, worst, kernel.worst.advice);
  const others = kernel.lines.filter(line => line !== worst && line.sample?.waste > 0).sort((a, b) => b.waste - a.waste);
  for (const line of others.slice(0, PICTURES - 1)) addWorstLine(section, line, line.advice);
}

// ---- Traces ----

function addTrace(trace, index) {
  const section = addSection(`Trace of ${trace.kernel}`, `trace ${index + 1}`);
  add(section, 'p', 'quiet', `Block (${trace.block}), warp ${trace.warp}, under the ${trace.schedule} schedule: ` +
      `${counted(trace.steps.length, 'instruction')}${trace.is_complete ? '' : ', up to the limit'}. ` +
      'Each row is a lane and each column an instruction, coloured by its source line, and pale where its guard is false.');
  if (!trace.steps.length) return;

  const frame = add(section, 'div', 'scroll'), list = add(section, 'div', 'steps'), table = add(list, 'table');
  const rows = trace.steps.map((step, time) => {
    const last = trace.steps[time - 1];
    if (step.line !== step.ptx_line && (step.line !== last?.line || step.file !== last?.file))
      add(add(table, 'tr', 'heading'), 'td', 'text', `${placeOf(step)} | ${sourceOf(step).trim()}`).colSpan = 3;
    const row = add(table, 'tr', 'step');
    add(row, 'td', 'text lanes', step.lanes);
    add(row, 'td', 'text', step.instruction);
    add(row, 'td', 'text quiet', step.results);
    return row;
  });
  frame.append(drawLanes(trace.steps, time => {
    table.querySelector('.chosen')?.classList.remove('chosen');
    rows[time].classList.add('chosen');
    list.scrollTop = rows[time].offsetTop - list.clientHeight / 2;
  }));
}

document.title = document.querySelector('h1').textContent = `ptxrun: ${report.program}`;
if (report.findings) addFindings(report.findings);
report.kernels.forEach(addKernel);
report.traces?.forEach(addTrace);
