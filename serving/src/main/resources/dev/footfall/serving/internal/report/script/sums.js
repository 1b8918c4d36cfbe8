// Adds up the tables that the page was given: each a list of names, with a row for each of their days.

const OTHERS = '(all others)';
const UNNAMED = '(not set)';

/** In millionths, which a double adds with no error. */
const sum = (values) => values.reduce((total, value) => total + Math.round(value * 1e6), 0) / 1e6;

/** The sum of one field of some rows. */
const sumOf = (rows, key) => sum(rows.map((row) => row[key]));

/** A name's rows within a range, each as its day and a field for each column. */
function daysOf(table, series, range) {
  return (series?.rows ?? [])
    .filter(([day]) => day >= range.from && day <= range.to)
    .map(([day, ...values]) => ({day, ...Object.fromEntries(table.columns.map((key, index) => [key, values[index] ?? 0]))}));
}

/** The days of a table that has no names. */
const byDay = (table, range) => daysOf(table, table.series[0], range);

const totalOf = (rows, keys) => Object.fromEntries(keys.map((key) => [key, sumOf(rows, key)]));

/** Each name's sums over a range, unless they are all zero. */
function byName(table, range) {
  return table.series
    .map((series) => ({name: series.name, ...totalOf(daysOf(table, series, range), table.columns)}))
    .filter((row) => table.columns.some((key) => row[key] !== 0));
}
