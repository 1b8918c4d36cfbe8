// The parts of a panel. Users' text reaches the page only as textContent, or as text that the chart library draws.

const element = (selector) => document.querySelector(selector);
const elements = (selector) => [...document.querySelectorAll(selector)];

function append(parent, tag, text = '', className = '') {
  return Object.assign(parent.appendChild(document.createElement(tag)), {textContent: text, className});
}

/** Gives a section the parts that every panel has. */
function preparePanel(section) {
  const heading = Object.assign(document.createElement('div'), {className: 'heading'});
  heading.append(...section.querySelectorAll('h3, form'));
  append(heading, 'button', 'CSV', 'download').ariaLabel = `Download as CSV: ${heading.firstChild.textContent}`;
  section.prepend(heading);
  append(section, 'p', '', 'empty');
  append(section, 'div', '', 'table');
  append(section, 'button', '', 'more');
  append(section, 'p', '', 'note');
}

/** Shows a panel's figures with some notes, or else only the reason why it has none. */
function showPanel(id, reason, notes = []) {
  const parts = {'.empty': reason, '.note': reason ? '' : notes.filter(Boolean).join(' ')};
  for (const [part, text] of Object.entries(parts)) {
    Object.assign(element(`#${id} ${part}`), {textContent: text || '', hidden: !text});
  }
  elements(`#${id} :is(.chart, .download)`).forEach((part) => (part.hidden = Boolean(reason)));
  elements(`#${id} :is(.table, .more)`).forEach((part) => Object.assign(part, {textContent: '', hidden: true}));
}
