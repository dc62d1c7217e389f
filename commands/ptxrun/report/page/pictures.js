// The pictures: one warp's request to memory, and a warp's lanes over time.
'use strict';

const WARP = 32, SECTOR = 32, BANKS = 32, WORD = 4;
const CELL = 22, MARGIN = 56;

function shape(parent, name, attributes, text) {
  const made = document.createElementNS('http://www.w3.org/2000/svg', name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  if (text !== undefined) made.textContent = text;
  parent?.append(made);
  return made;
}

const middleOf = column => MARGIN + (column + 0.5) * CELL;

// A picture with the row of lanes at its top.
function pictureWithLanes(offsets, height) {
  const width = MARGIN + WARP * CELL + 2;
  const picture = shape(null, 'svg', {width, viewBox: `0 0 ${width} ${height}`, role: 'img'});
  shape(picture, 'text', {x: 0, y: 24}, 'lanes');
  offsets.forEach((offset, lane) => {
    shape(picture, 'text', {x: middleOf(lane), y: 9, 'text-anchor': 'middle'}, lane);
    const dot = shape(picture, 'circle', {cx: middleOf(lane), cy: 20, r: 6, class: offset === null ? 'empty' : 'active'});
    shape(dot, 'title', {}, offset === null ? 'idle' : `offset ${offset}`);
  });
  return picture;
}

// Each sector that is touched, in order, with the bytes that are used filled in.
function drawSectors({offsets, size}) {
  const used = offsets.filter(offset => offset !== null);
  const sectors = [...new Set(used.map(offset => Math.floor(offset / SECTOR)))].sort((a, b) => a - b);
  const pitch = Math.min(WARP * CELL / sectors.length, 8 * CELL), byte = (pitch - 4) / SECTOR, top = 80;
  const picture = pictureWithLanes(offsets, top + 24);
  shape(picture, 'text', {x: 0, y: top + 14}, 'sectors');
  sectors.forEach((sector, i) => {
    const box = shape(picture, 'rect', {x: MARGIN + i * pitch, y: top, width: pitch - 4, height: 20, class: 'empty'});
    shape(box, 'title', {}, `bytes ${sector * SECTOR} to ${sector * SECTOR + SECTOR - 1}`);
  });
  offsets.forEach((offset, lane) => {
    if (offset === null) return;
    const x = MARGIN + sectors.indexOf(Math.floor(offset / SECTOR)) * pitch + offset % SECTOR * byte;
    shape(picture, 'rect', {x, y: top, width: size * byte * 0.92, height: 20, class: 'active'});
    shape(picture, 'line', {x1: middleOf(lane), y1: 26, x2: x + size * byte / 2, y2: top, class: 'link'});
  });
  const bytes = new Set(used).size * size;
  return [picture, `${sectors.length} sector${sectors.length > 1 ? 's' : ''} of 32 bytes, for ${bytes} bytes that are wanted`];
}

// A column for each bank, and a row for each pass.
function drawBanks({offsets, size}) {
  const banks = Array.from({length: BANKS}, () => new Set());
  for (const offset of offsets.filter(each => each !== null)) {
    for (let word = Math.floor(offset / WORD); word * WORD < offset + size; word++) banks[word % BANKS].add(word);
  }
  const passes = Math.max(...banks.map(words => words.size)), top = 70, row = passes > 8 ? 5 : 14;
  const picture = pictureWithLanes(offsets, top + passes * row + 16);
  shape(picture, 'text', {x: 0, y: top + 10}, 'passes');
  shape(picture, 'text', {x: 0, y: top + passes * row + 12}, 'banks');
  banks.forEach((words, bank) => {
    for (let pass = 0; pass < passes; pass++) {
      const kind = pass >= words.size ? 'empty' : pass ? 'conflict' : 'active';
      shape(picture, 'rect', {x: MARGIN + bank * CELL + 1, y: top + pass * row, width: CELL - 2, height: row - 1, class: kind});
    }
    shape(picture, 'text', {x: middleOf(bank), y: top + passes * row + 12, 'text-anchor': 'middle'}, bank);
  });
  offsets.forEach((offset, lane) => {
    if (offset !== null)
      shape(picture, 'line', {x1: middleOf(lane), y1: 26, x2: middleOf(Math.floor(offset / WORD) % BANKS), y2: top, class: 'link'});
  });
  return [picture, `${passes} pass${passes > 1 ? 'es' : ''} over the banks`];
}

// Returns a picture and its caption.
function drawRequest(sample) {
  const [picture, cost] = (sample.space === 'shared' ? drawBanks : drawSectors)(sample);
  return [picture, `One warp's ${sample.size}-byte ${sample.space} ${sample.access}: ${cost}.`];
}

// Time runs to the right, with a row for each lane and a colour for each line of source.
function drawLanes(steps, onChoice) {
  const ROW = 7, TOP = 14, LEFT = 22, LONGEST_CANVAS = 16000;
  const column = Math.min(14, Math.max(1180 / steps.length, 2), LONGEST_CANVAS / steps.length);
  const canvas = document.createElement('canvas');
  canvas.width = LEFT + column * steps.length + 20;
  canvas.height = TOP + WARP * ROW + 2;
  const pen = canvas.getContext('2d');
  pen.font = '9px sans-serif';
  pen.fillStyle = '#888';
  for (const lane of [0, 8, 16, 24, 31]) pen.fillText(lane, 4, TOP + lane * ROW + 6);

  let labelEnd = 0;
  steps.forEach((step, time) => {
    const x = LEFT + time * column;
    pen.fillStyle = `hsl(${step.line * 137.5 % 360} 60% 52%)`;
    pen.globalAlpha = 1;
    if (step.line !== steps[time - 1]?.line && x >= labelEnd) {
      pen.fillText(step.line, x, 10);
      labelEnd = x + pen.measureText(step.line).width + 3;
    }
    [...step.lanes].forEach((state, lane) => {
      pen.globalAlpha = {'#': 1, '-': 0.4, '.': 0.05}[state];
      pen.fillRect(x, TOP + lane * ROW, column > 4 ? column - 1 : column, ROW - 1);
    });
  });
  canvas.addEventListener('mousemove', event => {
    const time = Math.floor((event.offsetX - LEFT) / column);
    if (time >= 0 && time < steps.length) onChoice(time);
  });
  return canvas;
}
