// Days are counted from 1970, and a range is {from, to} with both ends included.

const DAY_MILLIS = 86400000;
const LONG_DAY = new Intl.DateTimeFormat('en-US', {dateStyle: 'medium', timeZone: 'UTC'});
const SHORT_DAY = new Intl.DateTimeFormat('en-US', {month: 'short', day: 'numeric', timeZone: 'UTC'});

const dateOf = (day) => new Date(day * DAY_MILLIS).toISOString().slice(0, 10);
const longDay = (day) => LONG_DAY.format(day * DAY_MILLIS);
const shortDay = (day) => SHORT_DAY.format(day * DAY_MILLIS);
const spellRange = ({from, to}) => LONG_DAY.formatRange(from * DAY_MILLIS, to * DAY_MILLIS);
const lengthOf = ({from, to}) => Math.max(0, to - from + 1);
const daysIn = (range) => Array.from({length: lengthOf(range)}, (_, index) => range.from + index);
const shared = (one, other) => ({from: Math.max(one.from, other.from), to: Math.min(one.to, other.to)});
const isSameRange = (one, other) => one.from === other.from && one.to === other.to;
const isWithin = (inner, outer) => inner.from >= outer.from && inner.to <= outer.to;

/** From 0 for Monday. */
const weekdayOf = (day) => (((day + 3) % 7) + 7) % 7;

/** NaN unless it is a real day, written as 2026-03-01. */
function dayOf(date) {
  const day = Date.parse(date) / DAY_MILLIS;
  return Number.isInteger(day) && dateOf(day) === date ? day : NaN;
}
