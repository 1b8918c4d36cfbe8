// Who came back, by the day, week or month in which they were first seen.

/** The days of the period that comes so many after the one that begins on a day. */
function periodAfter(unit, first, later) {
  const startOf = (count) => {
    const date = new Date(first * DAY_MILLIS);
    return unit === 'month' ? date.setUTCMonth(date.getUTCMonth() + count) / DAY_MILLIS : first + count * (unit === 'week' ? 7 : 1);
  };
  return {from: startOf(later), to: startOf(later + 1) - 1};
}

/** A cohort has a cell for each period whose events all lie within the chosen days. */
function cohortsOf(view, unit) {
  const table = view.account.tables[`cohorts_${unit}`];
  const known = view.account.event_days;
  const cellOf = (row, later) => {
    const period = periodAfter(unit, row.day, later);
    const days = shared(period, known);
    return lengthOf(days) > 0 && isWithin(days, view) && {returned: row[later], among: row[0], isOpen: period.to >= known.to};
  };
  return byDay(table, {from: -Infinity, to: view.to})
    .map((row) => ({name: dateOf(row.day), people: row[0], cells: table.columns.map((_, later) => cellOf(row, later))}))
    .filter(({cells}) => cells[0]);
}

function drawCohorts(view) {
  const unit = chosenOption('cohorts', lengthOf(view) <= 21 ? 'day' : lengthOf(view) <= 140 ? 'week' : 'month');
  const rows = cohortsOf(view, unit);
  const periods = (rows[0]?.cells ?? []).map((_, later) => later).filter((later) => rows.some(({cells}) => cells[later]));
  const isWhole = (cell) => cell && !cell.isOpen;
  const columns = periods.slice(1).map((later) => ({
    key: `after_${later}`,
    label: `${titled(unit)} ${later}`,
    look: 'shade',
    value: ({cells}) => cells[later].returned / cells[later].among,
    format: (share, {cells}) => (Number.isFinite(share) ? percent(share) + (cells[later].isOpen ? '*' : '') : ''),
    title: ({cells}) => (cells[later] ? `${whole(cells[later].returned)} of ${whole(cells[later].among)}` : ''),
    download: ({cells}) => (isWhole(cells[later]) ? cells[later].returned : NaN),
  }));
  const most = Math.max(0, ...rows.flatMap((row) => columns.map(({value}) => value(row) || 0)));
  drawTable('cohorts', view, {
    reason:
      lacking(view, 'events') ||
      (rows.length === 0 && `Nobody was first seen in a whole ${unit} within these days.`) ||
      (columns.length === 0 && `These days have no later ${unit} in which a cohort could come back.`),
    name: unit === 'day' ? 'First seen' : `First seen, ${unit} of`,
    columns: [sumColumn('people', 'People', whole), ...columns.map((column) => ({...column, most}))],
    rows,
    total: {
      name: 'Total',
      people: sumOf(rows, 'people'),
      cells: periods.map((later) => totalOf(rows.map(({cells}) => cells[later]).filter(isWhole), ['returned', 'among'])),
    },
    notes: [
      `The share of each cohort that was on the site again, so many ${unit}s later.`,
      unit !== 'day' && `A ${unit} that the chosen days cut is left out.`,
      rows.some(({cells}) => cells.slice(1).some((cell) => cell.isOpen)) && `A ${unit} marked * is not over, and is in neither the total nor the download.`,
    ],
  });
}
