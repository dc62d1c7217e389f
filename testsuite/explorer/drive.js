// Uses the page of kernel.cu as a reader would. This is added to the page's end, and what it finds
// replaces the body.
'use strict';

(() => {
  const report = [];
  const expect = (what, holds) => report.push(`${holds ? 'ok' : 'FAIL'}: ${what}`);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((node) => node.textContent).join('\n');
  const row = (pane, text) => all(`#${pane} .line`).find((line) => line.textContent.includes(text));
  const send = (target, type) => target.dispatchEvent(new MouseEvent(type, { bubbles: true }));
  const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  const pass = (name) => all('#passes button').find((button) => button.textContent === name);

  function followLines() {
    send(row('source', 'int i = blockIdx'), 'click');
    expect('a source line lights up its tree', texts('#tree .chosen').includes('variable threadIdx'));
    expect('its IR', texts('#ir .chosen').includes('tid.x') && !texts('#ir .chosen').includes('fadd'));
    expect('and its PTX', texts('#ptx .chosen').includes('%ctaid.x'));
    send(row('ir', 'fmul'), 'click');
    expect('IR leads into a header', texts('#source .chosen').includes('return x * 0.5f'));
    expect('and to its tree', texts('#tree .chosen').includes('floating 0.5'));
    send(row('ptx', 'st.global'), 'click');
    expect('PTX leads to the source', texts('#source .chosen').includes('data[i] = halve'));
    const pressureAt = (text) => Number(row('source', text).dataset.pressure);
    expect('a loop needs more registers than the index', pressureAt('data[i] = halve') > pressureAt('int i = blockIdx'));
    expect('a line without code needs none', all('#source .line:not(.located)[data-pressure]').length === 0);
    press('ArrowDown');
    expect('an arrow moves to the next line', texts('#source .chosen').includes('printf'));
  }

  function stepThroughPasses() {
    pass('sroa').click();
    expect('a pass says what it does', texts('#summary').includes('SSA form'));
    expect('and shows what it changed', /slot/.test(texts('#ir .removed')) && /phi/.test(texts('#ir .added')));
    expect('and no more', !/special/.test(texts('#ir .removed, #ir .added')));
    expect('in colour', all('#ir .keyword').length > 0);
    press('ArrowLeft');
    expect('an arrow goes back a pass', !pass('sroa').classList.contains('current'));
    pass('inline').click();
    expect('remarks stand at their lines', /inlined/.test(row('source', 'data[i] = halve').nextSibling.textContent));
    all('#show-macros')[0].click();
    expect('and so do macros', texts('#source .expansion') === 'NEXT \u2192 (data[i] + 1.5f)');
  }

  function lookAtGraphs() {
    if (!document.querySelector('#content .drawings')) {
      expect('the page says that Graphviz is missing', texts('.drawing').includes('Graphviz was not found'));
      return;
    }
    send(row('source', 'if (i < count)'), 'click');
    expect("the branch on a thread's index diverges", texts('.node.divergent title') === 'entry');
    expect("the loop's does not", all('.edge.uniform.otherwise').length > 0);
    const edgeCount = all('.drawing .edge').length;
    const kind = document.querySelector('#graph-kind');
    kind.value = '1';
    kind.dispatchEvent(new Event('change'));
    const nodes = all('.drawing .node');
    expect('dominators are a tree', all('.drawing .edge').length === nodes.length - 1 && edgeCount >= nodes.length);
    press('Escape');
    send(all('.drawing .node')[0], 'click');
    expect('a block leads to its code', texts('#source .chosen').includes('if (i < count)'));
  }

  function pointAtPtx() {
    send(row('ptx', 'fma.rn.f32'), 'mouseover');
    expect('an instruction is explained', /rounded once.*32-bit float.*1\.5/.test(texts('#meaning')));
    const unexplained = all('#ptx .line').filter((line) => {
      send(line, 'mouseover');
      return texts('#meaning').includes('manual') || texts('#meaning').includes('…');
    });
    expect('as is every other', unexplained.length === 0);
  }

  try {
    expect('source text stays text', document.title.endsWith('kernel.cu') && !document.images.length &&
      texts('#source .line').includes('<\/script>') && texts('#source .line').includes('&amp; é'));
    [followLines, stepThroughPasses, lookAtGraphs, pointAtPtx].forEach((step) => step());
    report.push('finished');
  } catch (error) {
    report.push(`FAIL: ${error.stack}`);
  }
  document.body.textContent = `\n${report.join('\n')}\n`;
})();
