// How numbers and names are written.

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
const finePercent = formatter({style: 'percent', minimumFractionDigits: 2});
const brief = formatter({notation: 'compact', maximumFractionDigits: 1});

const spaced = (name) => name.replaceAll('_', ' ');
const titled = (name) => name[0].toUpperCase() + spaced(name.slice(1));
const counted = (count, noun) => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
