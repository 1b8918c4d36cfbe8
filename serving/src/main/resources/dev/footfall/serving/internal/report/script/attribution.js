// How credit for conversions is shared.

const NO_TOUCH = '(no touch)';

function drawModels(view) {
  const {tables, paths_by: pathsBy} = view.account;
  const creditBy = (by) => byName(tables[`credit_${by}`], view);
  const keyOf = (model, measure) => (measure === 'revenue' ? `${model} revenue` : model);
  // Rows from before channel groups have none, and so are missing from that table.
  const conversionsIn = (by) => sumOf(creditBy(by), view.report.models[0]);
  const lacksGroups = conversionsIn('channel') - conversionsIn('group') > 0.5;
  const by = chosenOption('credit', lacksGroups || pathsBy === 'campaign' ? pathsBy : 'group');
  const measure = chosenOption('measure', view.totals.revenue === 0 ? 'conversions' : 'revenue');
  const rows = creditBy(by);
  const format = measure === 'revenue' ? money : tenths;
  const columns = view.report.models.map((model) => ({
    ...sumColumn(keyOf(model, measure), titled(model), format, 'shade'),
    hasNoTotal: model === 'participation',
  }));
  const most = Math.max(0, ...rows.flatMap((row) => columns.map(({value}) => value(row))));
  const reason =
    lacking(view, 'attribution') ||
    (by === 'group' && lacksGroups && 'Some of these days were written without channel groups; analyze --rebuild adds them.') ||
    (rows.length === 0 && NO_CONVERSIONS);
  const sortBy = keyOf(view.account.return_model, measure);
  drawTable('models', view, {
    reason,
    name: GROUPINGS[by],
    columns: columns.map((column) => ({...column, most})),
    rows,
    sortBy,
    notes: [
      'Each model shares out the same conversions by its own rule.',
      columns.some((column) => column.hasNoTotal) && 'Participation gives each of them in full to all that took part, so it does not add up.',
      othersNote(view, tables[`credit_${by}`], rows),
    ],
  });
  const addingUp = columns.filter((column) => !column.hasNoTotal);
  element('#models .chart').hidden = Boolean(reason) || addingUp.length === 0;
  if (!element('#models .chart').hidden) {
    drawModelBars(sorted(rows, {column: sumColumn(sortBy), sign: -1}), addingUp, format);
  }
}

function drawModelBars(rows, columns, format) {
  const shown = rows.slice(0, COLORS.length - 1);
  const rest = rows.slice(shown.length);
  if (rest.length > 0) {
    shown.push({name: '(the rest)', ...totalOf(rest, columns.map(({key}) => key))});
  }
  drawChart('models', {
    tooltip: {trigger: 'axis', axisPointer: {type: 'shadow'}, valueFormatter: format},
    legend: {type: 'scroll', left: 0, itemWidth: 12, itemHeight: 12, formatter: (name) => (name.length > 24 ? `${name.slice(0, 23)}…` : name)},
    xAxis: {type: 'value', axisLabel: {formatter: brief, hideOverlap: true}},
    yAxis: {...PLAIN_AXIS, type: 'category', data: columns.map(({label}) => label), inverse: true},
    series: shown.map((row) => ({name: row.name, type: 'bar', stack: 'all', data: columns.map(({value}) => value(row))})),
  });
}

/** Why there are no paths, which come from the touches or else from the sessions. */
function withoutPaths(view, rows) {
  return (
    lacking(view, 'conversions') ||
    (lacking(view, 'sessions') && lacking(view, 'touches')) ||
    (rows.length === 0 && NO_CONVERSIONS) ||
    (rows.every((row) => row.name === NO_TOUCH) && 'No conversion on these days followed a touch.')
  );
}

function drawPaths(view) {
  const {tables, paths_by: by} = view.account;
  const rows = byName(tables.paths, view);
  const reason = withoutPaths(view, rows);
  drawTable('paths', view, {
    reason,
    name: 'Path',
    columns: [sumColumn('conversions', 'Conversions', whole, 'bar'), sumColumn('revenue', 'Revenue', money)],
    rows,
    sortBy: 'conversions',
    notes: [
      `Each step is the ${by} ${lacking(view, 'touches') ? 'that began a session' : 'of a touch'}. A refund counts on its order's day.`,
      othersNote(view, tables.paths, rows),
    ],
  });

  const credit = view.period?.credit ?? {columns: [], series: []};
  const earned = byName(credit, view);
  drawTable('markov', view, {
    reason: reason || unprepared(view),
    name: GROUPINGS[by],
    columns: credit.columns.map((model) => sumColumn(model, titled(model), tenths)),
    rows: earned,
    sortBy: credit.columns[0],
    notes: [
      'Conversions, shared by those paths and the ones that did not convert.',
      !credit.columns.includes('markov') && `There are too many ${by}s for a Markov chain here; the command paths works it out.`,
      othersNote(view, credit, earned),
    ],
  });
}
