// Looks at the page that kernels.cu makes, and replaces it with the first thing that is wrong.
const all = selector => [...document.querySelectorAll(selector)];
const rowWith = text => all('.heat tr').find(row => row.textContent.includes(text));
const share = text => Number(rowWith(text).style.getPropertyValue('--share'));

const expectations = {
  'text stays text': () => !all('img').length && rowWith('</scr' + 'ipt><img').textContent.includes('& café'),
  'findings are listed': () => all('.finding.error').length === 1 && all('.finding.warning').length === 2,
  'the faulty line is marked': () => rowWith('steps[threadIdx.x + 1]').className === 'error',
  'wasteful lines are warmer': () => share('tile[x][y]') > 3 * share('__syncthreads'),
  'banks are drawn': () => all('svg').some(picture => picture.querySelectorAll('.conflict').length === 31),
  'sectors are drawn': () => all('.worst').some(card => card.textContent.includes('32 sectors of 32 bytes')),
  'pointing at the lanes chooses a step': () => {
    const canvas = document.querySelector('canvas');
    canvas.dispatchEvent(new MouseEvent('mousemove', {clientX: canvas.getBoundingClientRect().left + 200}));
    return all('.step.chosen').length === 1 && all('.step .lanes').some(cell => /#\.|\.#/.test(cell.textContent));
  },
};
const wrong = Object.keys(expectations).find(name => !expectations[name]());
document.body.textContent = `verdict: ${wrong ?? 'all is well'}`;
