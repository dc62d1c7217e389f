// What a line of PTX means. In an instruction's entry, {0} and up stand for its operands.
'use strict';

const INSTRUCTIONS = {
  abs: '{0} = the absolute value of {1}.',
  activemask: '{0} = a bit for each lane of the warp that is running this instruction now.',
  add: '{0} = {1} + {2}.',
  addc: '{0} = {1} + {2} + the carry of the last addition.',
  alloca: '{0} = the address of {1} more bytes of the stack, until the function returns.',
  and: '{0} = {1} AND {2}, bit by bit.',
  atom: 'Updates {1} with {2} in one indivisible step; {0} = what it held before.',
  bar: 'Waits until the other threads have arrived, and makes their writes visible.',
  barrier: 'Waits until the other threads have arrived, and makes their writes visible.',
  bfe: '{0} = the {3} bits of {1} that start at bit {2}.',
  bfi: '{0} = {2}, with {4} bits of {1} put in at bit {3}.',
  bfind: '{0} = the position of the highest bit of {1} that is not a sign bit.',
  bra: 'Goes to {0}. If only some lanes of the warp do, it diverges.',
  brev: '{0} = the bits of {1} in reverse order.',
  brx: 'Goes to entry {0} of the table of labels {1}.',
  call: 'Calls a function. Its arguments and result are passed in .param space.',
  clz: '{0} = the number of leading zero bits in {1}.',
  copysign: '{0} = {2}, with the sign of {1}.',
  cos: '{0} = the cosine of {1}, from the special function unit.',
  cp: 'Copies memory in the background, or waits for such copies.',
  cvt: '{0} = {1}, converted from the last type named to the one before it.',
  cvta: '{0} = the address {1}, converted between one state space and a generic address.',
  div: '{0} = {1} / {2}. One instruction here, but many on the GPU.',
  dp2a: '{0} = {3} + the dot product of the two halves of {1} with two bytes of {2}.',
  dp4a: '{0} = {3} + the dot product of the four bytes of {1} and {2}.',
  ex2: '{0} = 2 to the power {1}, from the special function unit.',
  exit: 'Ends this thread.',
  fence: "Orders this thread's earlier memory accesses before its later ones.",
  fma: '{0} = {1} × {2} + {3}, rounded once.',
  fns: '{0} = the position of set bit number {3} in {1}, counting from bit {2}.',
  isspacep: '{0} = whether the generic address {1} lies in that state space.',
  ld: 'Loads {0} from {1}.',
  lg2: '{0} = the logarithm of {1} to base 2, from the special function unit.',
  lop3: '{0} = the function of {1}, {2} and {3} whose truth table is {4}, bit by bit.',
  mad: '{0} = {1} × {2} + {3}.',
  match: '{0} = the lanes of {2} that have the same {1}.',
  max: '{0} = the greater of {1} and {2}.',
  membar: "Orders this thread's earlier memory accesses before its later ones.",
  min: '{0} = the lesser of {1} and {2}.',
  mov: '{0} = {1}.',
  mul: '{0} = {1} × {2}.',
  mul24: '{0} = the low 24 bits of {1} × those of {2}.',
  nanosleep: 'Lets other threads run for about {0} nanoseconds.',
  neg: '{0} = −{1}.',
  not: '{0} = {1} with every bit flipped.',
  or: '{0} = {1} OR {2}, bit by bit.',
  popc: '{0} = the number of bits set in {1}.',
  prmt: '{0} = four of the eight bytes of {1} and {2}, chosen by {3}.',
  rcp: '{0} = 1 / {1}.',
  red: 'Updates {0} with {1} in one indivisible step, and does not wait for the old value.',
  redux: '{0} = {1}, combined over the lanes of {2}.',
  rem: '{0} = the remainder of {1} / {2}. One instruction here, but many on the GPU.',
  ret: 'Returns from the function. In a kernel, ends this thread.',
  rsqrt: '{0} = 1 / the square root of {1}.',
  sad: '{0} = {3} + the absolute difference of {1} and {2}.',
  selp: '{0} = {1} if {3} is true, else {2}: a choice with no branch, so no divergence.',
  set: '{0} = true or false as a number, from comparing {1} with {2}.',
  setp: 'Sets the predicate {0} by comparing {1} with {2}.',
  shf: '{0} = half of the 64 bits {2}:{1}, shifted by {3}.',
  shfl: '{0} = the {1} of another lane of the warp, chosen by {2}.',
  shl: '{0} = {1} shifted left by {2} bits.',
  shr: '{0} = {1} shifted right by {2} bits.',
  sin: '{0} = the sine of {1}, from the special function unit.',
  sqrt: '{0} = the square root of {1}.',
  st: 'Stores {1} at {0}.',
  sub: '{0} = {1} − {2}.',
  subc: '{0} = {1} − {2} − the borrow of the last subtraction.',
  tanh: '{0} = the hyperbolic tangent of {1}, from the special function unit.',
  tex: 'Fetches {0} from a texture, at {1}.',
  trap: 'Ends the whole kernel with an error.',
  vote: '{0} = the predicate {1}, combined over the lanes of {2}.',
  xor: '{0} = {1} XOR {2}, bit by bit.',
};

const MODIFIERS = {
  global: 'global memory, which all threads see',
  shared: "the block's shared memory, on the chip",
  local: "the thread's own stack, in slow memory",
  const: 'constant memory, which is cached and read-only',
  param: 'parameter space',
  to: 'from generic to that space',
  nc: 'through the read-only cache',
  volatile: 'never cached in a register, merged or dropped',
  pred: 'true or false',
  v2: 'two values at once',
  v4: 'four values at once',
  lo: 'the low half of the product',
  hi: 'the high half of the product',
  wide: 'the whole product, twice as wide',
  rn: 'rounded to nearest',
  rz: 'rounded towards zero',
  rm: 'rounded down',
  rp: 'rounded up',
  rni: 'rounded to the nearest integer',
  rzi: 'rounded to an integer, towards zero',
  rmi: 'rounded down to an integer',
  rpi: 'rounded up to an integer',
  approx: 'fast and approximate',
  full: 'approximate, over the full range',
  ftz: 'subnormal numbers count as zero',
  sat: "clamped to the result's range",
  cc: 'sets the carry',
  uni: 'the same for all lanes of the warp',
  sync: 'waits for the threads taking part',
  warp: 'among lanes of one warp',
  cta: 'as the block sees it',
  gpu: 'as the whole GPU sees it',
  gl: 'as the whole GPU sees it',
  sys: 'as the host and other GPUs see it',
  eq: 'equal',
  ne: 'not equal',
  lt: 'less',
  le: 'less or equal',
  gt: 'greater',
  ge: 'greater or equal',
  nan: 'either is a NaN',
  num: 'neither is a NaN',
  cas: 'stores the last operand, if memory equals the one before',
  exch: 'swaps',
  up: 'from a lower lane',
  down: 'from a higher lane',
  bfly: "from the lane whose number is this one's XOR the operand",
  idx: 'from the lane with that number',
  ballot: 'a bit for each lane',
  all: 'true in all lanes',
  any: 'true in any lane',
};

const DIRECTIVES = {
  version: 'The oldest version of PTX that has everything in this file.',
  target: 'The oldest kind of GPU that can run this file.',
  address_size: 'Addresses have this many bits.',
  entry: 'A kernel: a function that the host can launch.',
  func: 'A device function.',
  param: 'A parameter or a result.',
  reg: 'Declares virtual registers. There is no limit: ptxas assigns the real ones later.',
  global: 'A variable in global memory.',
  shared: 'A variable in shared memory: each block has its own.',
  const: 'A variable in constant memory.',
  local: "The thread's stack frame: what could not be kept in registers.",
  maxntid: 'The most threads in a block, from __launch_bounds__.',
  maxnreg: 'The most registers that a thread may use, from __maxnreg__.',
  minnctapersm: 'How many blocks should fit on a multiprocessor, from __launch_bounds__.',
  callprototype: 'The type of a function that is called through a pointer.',
  pragma: 'A hint to ptxas.',
};

const SPECIAL_REGISTERS = {
  tid: 'threadIdx',
  ntid: 'blockDim',
  ctaid: 'blockIdx',
  nctaid: 'gridDim',
  laneid: "the thread's place in its warp",
  clock: 'the cycle counter',
  clock64: 'the cycle counter',
};

const own = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

function explainModifier(modifier, opcode) {
  const KINDS = { s: 'signed integer', u: 'unsigned integer', f: 'float', b: 'untyped' };
  const UNSIGNED = { lo: 'lt', ls: 'le', hi: 'gt', hs: 'ge' };
  const type = modifier.match(/^([sufb])(8|16|32|64)$/);
  if (type) return `${type[2]}-bit ${KINDS[type[1]]}`;
  if (opcode.startsWith('set') && own(UNSIGNED, modifier)) return MODIFIERS[UNSIGNED[modifier]];
  if (/^(eq|ne|lt|le|gt|ge)u$/.test(modifier)) return `${MODIFIERS[modifier.slice(0, 2)]}, or a NaN`;
  return own(MODIFIERS, modifier);
}

function explainOperand(operand) {
  const float = operand.match(/^0(?:f([0-9A-F]{8})|d([0-9A-F]{16}))$/i);
  if (!float) return own(SPECIAL_REGISTERS, operand.match(/^%(\w+)/)?.[1]);
  const bytes = (float[1] ?? float[2]).match(/../g).map((hex) => parseInt(hex, 16));
  const view = new DataView(Uint8Array.from(bytes).buffer);
  return String(float[1] ? Number(view.getFloat32(0).toPrecision(8)) : view.getFloat64(0));
}

function explainInstruction(guard, name, rest) {
  const [opcode, ...modifiers] = name.split('.');
  const operands = (rest.match(/(\{[^}]*\}|\[[^\]]*\]|[^,])+/g) ?? []).map((text) => text.trim());
  const entry = own(INSTRUCTIONS, opcode) ?? `See "${opcode}" in NVIDIA's PTX ISA manual.`;
  const action = entry.replace(/\{(\d)\}/g, (_, index) => operands[index] ?? '…');
  const condition = guard && `Only in lanes where ${guard.replace('!', '')} is ${guard[0] !== '!'}: `;
  const details = [
    ...modifiers.map((modifier) => [`.${modifier}`, explainModifier(modifier, opcode)]),
    ...operands.map((operand) => [operand, explainOperand(operand)]),
  ];
  return { term: name, sentence: (condition ?? '') + action, details: details.filter(([, is]) => is) };
}

// Returns { term, sentence, details }, where each detail is a pair of a word and its meaning; or
// nothing, for a line with nothing to explain.
function explainPtx(line) {
  const text = line.replace(/\/\/.*/, '').replace(/^[\s{]+/, '').trim();
  const instruction = text.match(/^(?:@(!?\S+)\s+)?([a-z][\w.:]*)(?:\s+([^;]*)(?:;.*)?|;)$/);
  if (instruction && !instruction[2].endsWith(':')) {
    return explainInstruction(instruction[1], instruction[2], instruction[3] ?? '');
  }
  const directive = [...text.matchAll(/\.(\w+)/g)].find(([, word]) => own(DIRECTIVES, word));
  if (directive) return { term: directive[0], sentence: DIRECTIVES[directive[1]], details: [] };
  if (text.endsWith(':')) return { term: text, sentence: 'A label, for branches to go to.', details: [] };
  return undefined;
}
