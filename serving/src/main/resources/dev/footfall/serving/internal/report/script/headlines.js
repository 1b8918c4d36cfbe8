// The headline figures beside those of the period before, and the chosen one by day.

/** `better` is the sign of a welcome change. */
const HEADLINES = [
  {...sumColumn('revenue', 'Revenue', money), better: 1, isMoney: true},
  {...sumColumn('orders', 'Orders', whole), better: 1},
  {...ratioColumn('conversion_rate', 'Conversion rate', finePercent, 'orders', 'sessions'), better: 1, isRate: true},
  {...sumColumn('cost', 'Ad cost', money), better: 0, isMoney: true},
  {...sumColumn('sessions', 'Sessions', whole), better: 1},
  {...ratioColumn('visitors', 'Visitors a day', whole, 'visitors', 'days'), better: 1},
  {...sumColumn('page_views', 'Page views', whole), better: 1},
  {...ratioColumn('bounce_rate', 'Bounce rate', percent, 'bounces', 'sessions'), better: -1, isRate: true},
];

/** Days that have only spend are not among those that visitors are averaged over. */
function totalsOf(account, range) {
  const table = account.tables.daily;
  return {...totalOf(byDay(table, range), table.columns), days: lengthOf(shared(range, account.event_days))};
}

function eachDayOf(account, range) {
  const table = account.tables.daily;
  const found = new Map(byDay(table, range).map((row) => [row.day, row]));
  return daysIn(range).map((day) => ({day, days: 1, ...totalOf([], table.columns), ...found.get(day)}));
}

function drawHeadlines(view) {
  const chosen =
    HEADLINES.find(({key}) => key === choice.get('trend')) ??
    HEADLINES.find(({key}) => key === (view.totals.revenue === 0 ? 'sessions' : 'revenue'));
  const before = view.before && totalsOf(view.account, view.before);
  const figures = element('#figures');
  figures.replaceChildren();
  for (const headline of HEADLINES) {
    const tile = append(figures, 'button', '', 'tile');
    tile.dataset.key = headline.key;
    tile.ariaPressed = headline === chosen;
    tile.onclick = () => {
      saveChoice(view.report.is_served, {trend: headline.key});
      drawHeadlines(view);
      element(`.tile[data-key=${headline.key}]`).focus();
    };
    const currency = headline.isMoney && view.account.currency;
    append(tile, 'span', currency ? `${headline.label}, ${currency}` : headline.label, 'name');
    const isKnown = headline.key !== 'cost' || (view.report.has_costs && !(lacking(view, 'channels') && lacking(view, 'campaigns')));
    const text = headline.format(isKnown ? headline.value(view.totals) : NaN);
    append(tile, 'span', text, 'value').style.setProperty('--characters', text.length);
    if (before && isKnown) {
      drawChange(append(tile, 'span', '', 'before'), headline, headline.value(view.totals), headline.value(before));
    }
  }
  drawTrend(view, chosen);
}

/** A rate changes by points, and anything else by a share of what it was. */
function drawChange(place, {format, better, isRate}, now, before) {
  const change = isRate ? now - before : (now - before) / Math.abs(before);
  if (Number.isFinite(change) && change !== 0) {
    const size = isRate ? `${money(100 * Math.abs(change))} pts` : percent(Math.abs(change));
    append(place, 'b', `${change > 0 ? '▲' : '▼'} ${size}`, better === 0 ? '' : better * change > 0 ? 'good' : 'bad');
    place.append(` from ${format(before)}`);
  } else {
    place.append(`${format(before)} before`);
  }
}

function drawTrend(view, headline) {
  const days = eachDayOf(view.account, view);
  const series = (range, style) => ({
    name: spellRange(range),
    type: 'line',
    symbol: 'circle',
    symbolSize: 6,
    showSymbol: days.length < 15,
    data: eachDayOf(view.account, range).map(headline.value).map((value) => (Number.isFinite(value) ? value : null)),
    ...style,
  });
  element('#trend h3').textContent = `${headline.label.replace(' a day', '')} by day`;
  showPanel('trend', null, [headline.key === 'conversion_rate' && 'The conversion rate is orders over sessions.']);
  drawChart('trend', {
    legend: {left: 0, icon: 'roundRect', itemHeight: 4, itemWidth: 14},
    tooltip: {trigger: 'axis', valueFormatter: headline.format},
    xAxis: {
      ...PLAIN_AXIS,
      type: 'category',
      data: days.map(({day}) => longDay(day)),
      axisLabel: {formatter: (_, index) => `  ${shortDay(view.from + index)}  `, hideOverlap: true},
    },
    yAxis: {type: 'value', splitNumber: 4, axisLabel: {formatter: headline.isRate ? percent : brief}},
    series: [
      series(view, {z: 3, areaStyle: {opacity: 0.08}}),
      ...(view.before ? [series(view.before, {color: COLORS.at(-1), lineStyle: {type: 'dashed', width: 1.5}})] : []),
    ],
  });
  offerCsv('trend', view, () => [
    ['Day', ...HEADLINES.map(({label}) => label)],
    ...days.map((row) => [dateOf(row.day), ...HEADLINES.map(({value}) => value(row))]),
  ]);
}
