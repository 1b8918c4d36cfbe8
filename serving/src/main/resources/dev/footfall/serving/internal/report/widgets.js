'use strict';

// Users' text reaches the page only as textContent, or as text that the chart library draws.

const DAY_MILLIS = 86400000;
const COLORS = ['#2563b8', '#e08a1e', '#2a9d7c', '#c9485b', '#7a5cc2', '#3fa9d4', '#9a7b4f', '#a8b1bf'];

const element = (selector) => document.querySelector(selector);
const dateOf = (day) => new Date(day * DAY_MILLIS).toISOString().slice(0, 10);
const dayOf = (date) => Date.parse(date) / DAY_MILLIS;
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** A quotient by zero is no number, and shows as a dash. */
function formatter(options, suffix = '') {
  const format = new Intl.NumberFormat('en-US', options);
  return (value) => (Number.isFinite(value) ? format.format(value) + suffix : '–');
}

const whole = formatter({maximumFractionDigits: 0});
const tenths = formatter({minimumFractionDigits: 1, maximumFractionDigits: 1});
const money = formatter({minimumFractionDigits: 2, maximumFractionDigits: 2});
const times = formatter({minimumFractionDigits: 2, maximumFractionDigits: 2}, '×');
const percent = formatter({style: 'percent', minimumFractionDigits: 1});
const brief = formatter({notation: 'compact', maximumFractionDigits: 1});

function append(parent, tag, text = '') {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

function setOptions(select, labels) {
  select.replaceChildren(...labels.map((label, index) => new Option(label, index)));
}

function setNote(id, text) {
  element(`#${id} .note`).textContent = text;
}

/** A cell is text, or {text, shade, title} with a shade from 0 to 1. */
function drawTable(id, headings, rows, whenEmpty) {
  const place = element(`#${id} .table`);
  place.replaceChildren();
  if (rows.length === 0) {
    append(place, 'p', whenEmpty).className = 'empty';
    return;
  }
  const table = append(place, 'table');
  const head = append(append(table, 'thead'), 'tr');
  headings.forEach((heading) => append(head, 'th', heading));
  const body = append(table, 'tbody');
  for (const row of rows) {
    const line = append(body, 'tr');
    row.forEach((value, column) => {
      const cell = append(line, column === 0 ? 'th' : 'td', value.text ?? value);
      cell.title = value.title ?? '';
      if (value.shade > 0) {
        cell.style.background = `rgba(37, 99, 184, ${0.4 * Math.min(1, value.shade)})`;
      }
    });
  }
}

function drawChart(id, option) {
  const place = element(`#${id} .chart`);
  let chart = echarts.getInstanceByDom(place);
  if (!chart) {
    chart = echarts.init(place, null, {renderer: 'svg'});
    new ResizeObserver(() => chart.resize()).observe(place);
  }
  chart.setOption(
    {
      animation: false,
      color: COLORS,
      aria: {enabled: true},
      textStyle: {fontFamily: 'system-ui, sans-serif'},
      grid: {left: 4, right: 12, top: 34, bottom: 4, containLabel: true},
      ...option,
      tooltip: {confine: true, ...option.tooltip, renderMode: 'richText'},
    },
    {notMerge: true},
  );
}
