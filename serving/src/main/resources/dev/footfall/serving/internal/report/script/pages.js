// What was seen, and when.

const WEEKDAYS = ['Mon', 'Tue', 'Wed', 'Thu', 'Fri', 'Sat', 'Sun'];

function drawPages(view) {
  const table = view.account.tables.pages;
  const rows = byName(table, view);
  const [noViews, noSessions] = [lacking(view, 'events'), lacking(view, 'sessions')];
  const ofSessions = [
    sumColumn('entries', 'Entries', whole),
    ratioColumn('bounce_rate', 'Bounce rate', percent, 'bounces', 'entries'),
    sumColumn('exits', 'Exits', whole),
  ];
  drawTable('pages', view, {
    reason:
      (noViews && noSessions) ||
      (rows.length === 0 && (noSessions || NO_SESSIONS)) ||
      (rows.every((row) => row.name === UNNAMED) && 'No page view on these days has a page name or address.'),
    name: 'Page',
    columns: [
      ...(noViews ? [] : [sumColumn('views', 'Views', whole, 'bar')]),
      ...(noSessions ? [] : ofSessions),
      // A session with no page counts as an exit, and has no view.
      ...(noViews || noSessions ? [] : [{...ratioColumn('exit_rate', 'Exit rate', percent, 'exits', 'views'), hasNoTotal: true}]),
    ],
    rows,
    sortBy: noViews ? 'entries' : 'views',
    notes: [
      noViews || noSessions || 'The bounce rate is of the sessions that began on the page. The exit rate is exits over views.',
      othersNote(view, table, rows),
    ],
  });
}

function drawHours(view) {
  const table = view.account.tables.hourly;
  const rows = byDay(table, view);
  const reason = lacking(view, 'hourly') || (rows.length === 0 && 'There are no events on these days.');
  showPanel('hours', reason, ['The average of each hour, in local time.']);
  if (reason) {
    return;
  }
  const days = daysIn(shared(view, view.account.event_days));
  const data = WEEKDAYS.flatMap((_, weekday) => {
    const count = days.filter((day) => weekdayOf(day) === weekday).length;
    const own = rows.filter(({day}) => weekdayOf(day) === weekday);
    return count === 0 ? [] : table.columns.map((key, hour) => [hour, weekday, sumOf(own, key) / count]);
  });
  const most = Math.max(1, ...data.map((cell) => cell[2]));
  drawChart('hours', {
    grid: {left: 4, right: 4, top: 4, bottom: 34, containLabel: true},
    tooltip: {formatter: ({value: [hour, weekday, count]}) => `${WEEKDAYS[weekday]} ${hour}:00  ${tenths(count)}`},
    xAxis: {...PLAIN_AXIS, type: 'category', data: table.columns, axisLabel: {interval: 2}},
    yAxis: {...PLAIN_AXIS, type: 'category', data: WEEKDAYS, inverse: true},
    visualMap: {
      min: 0,
      max: most,
      text: [whole(most), '0'],
      orient: 'horizontal',
      left: 'center',
      bottom: 0,
      itemWidth: 10,
      inRange: {color: ['#f0f4fa', COLORS[0]]},
    },
    series: [{type: 'heatmap', data, itemStyle: {borderColor: '#fff', borderWidth: 1}}],
  });
  offerCsv('hours', view, () => [
    ['Weekday', 'Hour', 'Average events'],
    ...data.map(([hour, weekday, count]) => [WEEKDAYS[weekday], hour, count]),
  ]);
}
