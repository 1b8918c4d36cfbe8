
// Each panel draws a view: an account, a range of days, and the prepared period nearest to that range.

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];
const SEGMENTS = {site: 'On the site', impression: 'Saw an ad', click: 'Clicked an ad', conversion: 'Converted'};

/** A day table's rows within the view, each as {day, name, values}. */
function rowsIn(view, table) {
  return table.rows
    .filter(([day]) => day >= view.from && day <= view.to)
    .map(([day, name, ...values]) => ({day, name, values}));
}

/** Each name's sums over the view, the largest by some column first and the rest of the names last. */
function totalsByName(view, table, column = 0) {
  const totals = new Map();
  for (const {name, values} of rowsIn(view, table)) {
    const before = totals.get(name) ?? [];
    totals.set(name, values.map((value, index) => value + (before[index] ?? 0)));
  }
  return [...totals]
    .sort(([a, first], [b, second]) => (a < 0) - (b < 0) || second[column] - first[column])
    .map(([name, values]) => ({name: name < 0 ? '(all others)' : table.names[name], values, isRest: name < 0}));
}

function drawTrends(view) {
  const rows = rowsIn(view, view.account.daily);
  const [visitors, sessions, bounces, pageViews, orders, revenue] = [0, 1, 2, 3, 4, 5].map((column) =>
    sum(rows.map((row) => row.values[column])),
  );
  const figures = element('#figures');
  figures.replaceChildren();
  for (const [name, value] of [
    ['Visitors a day', whole(visitors / (view.to - view.from + 1))],
    ['Sessions', whole(sessions)],
    ['Page views', whole(pageViews)],
    ['Bounce rate', percent(bounces / sessions)],
    ['Orders', whole(orders)],
    [view.account.currency ? `Revenue, ${view.account.currency}` : 'Revenue', money(revenue)],
  ]) {
    const figure = append(figures, 'div');
    append(figure, 'dt', name);
    append(figure, 'dd', value);
  }

  const byDay = new Map(rows.map((row) => [row.day, row.values]));
  const days = Array.from({length: Math.max(0, view.to - view.from + 1)}, (_, index) => view.from + index);
  const series = (name, type, column) => ({
    name,
    type,
    showSymbol: days.length < 32,
    barMaxWidth: 40,
    data: days.map((day) => byDay.get(day)?.[column] ?? 0),
  });
  const frame = {
    grid: {left: 20, right: 28, top: 34, bottom: 4, containLabel: true},
    tooltip: {trigger: 'axis'},
    xAxis: {type: 'category', data: days.map(dateOf)},
    yAxis: {type: 'value', axisLabel: {formatter: brief}},
  };
  drawChart('traffic', {...frame, legend: {left: 0}, series: [series('Sessions', 'line', 1), series('Visitors', 'line', 0)]});
  drawChart('revenue', {...frame, color: [COLORS[2]], series: [series('Revenue', 'bar', 5)]});
}

function drawHours(view) {
  const weekday = (day) => (((day + 3) % 7) + 7) % 7;
  const dayCounts = WEEKDAYS.map(() => 0);
  for (let day = view.from; day <= view.to; day++) {
    dayCounts[weekday(day)]++;
  }
  const hours = Array.from({length: 24}, (_, hour) => hour);
  const events = WEEKDAYS.map(() => hours.map(() => 0));
  for (const {day, values} of rowsIn(view, view.account.hourly)) {
    values.forEach((count, hour) => (events[weekday(day)][hour] += count));
  }
  const data = events.flatMap((counts, row) =>
    dayCounts[row] === 0 ? [] : counts.map((count, hour) => [hour, row, count / dayCounts[row]]),
  );
  drawChart('hours', {
    grid: {left: 4, right: 4, top: 4, bottom: 34, containLabel: true},
    tooltip: {formatter: ({value: [hour, row, count]}) => `${WEEKDAYS[row]} ${hour}:00  ${tenths(count)}`},
    xAxis: {type: 'category', data: hours, axisTick: {show: false}, axisLine: {show: false}},
    yAxis: {type: 'category', data: WEEKDAYS, inverse: true, axisTick: {show: false}, axisLine: {show: false}},
    visualMap: {
      min: 0,
      max: Math.max(1, ...data.map((cell) => cell[2])),
      text: [whole(Math.max(1, ...data.map((cell) => cell[2]))), '0'],
      orient: 'horizontal',
      left: 'center',
      bottom: 0,
      itemWidth: 10,
      inRange: {color: ['#f0f4fa', COLORS[0]]},
    },
    series: [{type: 'heatmap', data, itemStyle: {borderColor: '#fff', borderWidth: 1}}],
  });
}

function drawEntryPages(view) {
  const rows = totalsByName(view, view.account.entry_pages).map(({name, values: [sessions, bounces]}) => [
    name,
    whole(sessions),
    {text: percent(bounces / sessions), shade: bounces / sessions},
  ]);
  drawTable('entries', ['Page', 'Sessions', 'Bounce rate'], rows, 'There are no sessions on these days.');
}

function drawModels(view) {
  const models = view.account.models.map((model) => model.replace('_', ' '));
  const byRevenue = element('#measure').value === 'revenue';
  const first = byRevenue ? models.length : 0;
  const totals = totalsByName(view, view.account.credit[element('#grouping').value], first).map(({name, values}) => ({
    name,
    values: values.slice(first, first + models.length),
  }));
  const most = Math.max(0, ...totals.flatMap(({values}) => values));
  const format = byRevenue ? whole : tenths;
  drawTable(
    'models',
    ['', ...models],
    totals.map(({name, values}) => [name, ...values.map((value) => ({text: format(value), shade: value / most}))]),
    'There are no conversions on these days.',
  );

  const shown = totals.slice(0, COLORS.length - 1);
  const rest = totals.slice(shown.length);
  if (rest.length > 0) {
    shown.push({name: '(the rest)', values: models.map((_, index) => sum(rest.map(({values}) => values[index])))});
  }
  element('#models .chart').hidden = totals.length === 0;
  drawChart('models', {
    tooltip: {trigger: 'axis', axisPointer: {type: 'shadow'}, valueFormatter: format},
    legend: {type: 'scroll', left: 0, top: 6, formatter: (name) => (name.length > 24 ? `${name.slice(0, 23)}…` : name)},
    xAxis: {type: 'value', axisLabel: {formatter: brief, hideOverlap: true}},
    yAxis: {type: 'category', data: models, inverse: true, axisTick: {show: false}},
    series: shown.map(({name, values}) => ({name, type: 'bar', stack: 'all', data: values})),
  });
}

/** Distinct counts and paths cannot be added up by day, so they exist for some periods only. */
function periodNote({period, from, to}) {
  const exact = period.from === from && period.to === to;
  return exact ? '' : ` For ${dateOf(period.from)} to ${dateOf(period.to)}, the nearest prepared period.`;
}

function drawPaths(view) {
  const {paths, credit} = view.period.journeys;
  const none = 'No conversion followed a session with a campaign or channel.';
  setNote('paths', `Each step is the ${view.account.paths_by} that began a session.${periodNote(view)}`);
  drawTable(
    'paths',
    ['Path', 'Conversions', 'Revenue'],
    paths.map(({path, conversions, revenue}) => [path, whole(conversions), whole(revenue)]),
    none,
  );
  setNote('markov', `Conversions, shared by those paths and the ones that did not convert.${periodNote(view)}`);
  drawTable(
    'markov',
    ['', 'Markov', 'Shapley', 'first touch', 'last touch'],
    credit.map(({name, conversions}) => [name, ...conversions.map(tenths)]),
    none,
  );
}

function drawCampaigns(view) {
  const model = (view.account.return_model ?? 'no model').replace('_', ' ');
  setNote('campaigns', `Triggered revenue followed the campaign's ads. Credited revenue is its share by ${model}. A return is revenue over cost.`);
  drawTable(
    'campaigns',
    ['Campaign', 'Cost', 'Impressions', 'Clicks', 'Click rate', 'Conversions', 'Triggered revenue', 'Return', 'Credited revenue', 'Return'],
    totalsByName(view, view.account.campaigns).map(({name, isRest, values: [cost, impressions, clicks, conversions, revenue, credited]}) => [
      name,
      money(cost),
      whole(impressions),
      whole(clicks),
      percent(clicks / impressions),
      whole(conversions),
      money(revenue),
      times(revenue / cost),
      money(isRest ? NaN : credited),
      times(isRest ? NaN : credited / cost),
    ]),
    'There are no ad events and no spend on these days.',
  );
}

function drawOverlap(view) {
  const overlap = view.period.overlap;
  const segments = Object.keys(SEGMENTS).filter((segment) => overlap[segment]?.[segment].size > 0);
  const interval = ({size, low, high}) => (low === high ? `exactly ${whole(size)}` : `${whole(low)} to ${whole(high)}, at 95% confidence`);
  setNote('overlap', `The share of each row's visitors who are also in the column. Large counts are estimates.${periodNote(view)}`);
  drawTable(
    'overlap',
    ['', 'Visitors', ...segments.map((segment) => SEGMENTS[segment])],
    segments.map((row) => [
      SEGMENTS[row],
      {text: whole(overlap[row][row].size), title: interval(overlap[row][row])},
      ...segments.map((column) => {
        const share = overlap[row][column].size / overlap[row][row].size;
        return row === column ? '' : {text: percent(share), shade: share, title: interval(overlap[row][column])};
      }),
    ]),
    'There are no sketches of visitors on these days.',
  );
}

function drawQuality(quality) {
  element('#quality').hidden = !quality;
  const read = sum(Object.values(quality ?? {}));
  drawTable(
    'quality',
    ['Rows', 'Count', 'Share'],
    read === 0 ? [] : Object.entries(quality).map(([fate, count]) => [fate, whole(count), percent(count / read)]),
    'No row has been read.',
  );
}
