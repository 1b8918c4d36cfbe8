// What channels and campaigns cost, and what they brought.

const GROUPINGS = {group: 'Channel group', channel: 'Channel', source: 'Source', campaign: 'Campaign'};

const SESSIONS = sumColumn('sessions', 'Sessions', whole, 'bar');
const REVENUE = sumColumn('revenue', 'Revenue', money, 'bar');
const ORDERS_AND_RATE = [
  sumColumn('orders', 'Orders', whole),
  ratioColumn('conversion_rate', 'Conversion rate', finePercent, 'orders', 'sessions'),
];

function drawChannels(view) {
  const by = chosenOption('channels', 'group');
  const table = view.account.tables[`channels_${by}`];
  const rows = byName(table, view);
  const hasCost = rows.some((row) => row.cost !== 0);
  const costs = [sumColumn('cost', 'Cost', money), ratioColumn('return', 'Return', times, 'revenue', 'cost')];
  drawTable('channels', view, {
    reason: lacking(view, 'channels') || (rows.length === 0 && (coverageNote(view, rows) || NO_SESSIONS)),
    name: GROUPINGS[by],
    columns: [REVENUE, ...(hasCost ? costs : []), SESSIONS, ...ORDERS_AND_RATE],
    rows,
    sortBy: view.totals.revenue === 0 ? 'sessions' : 'revenue',
    notes: [
      'Orders and revenue go to the last touch, net of refunds.',
      hasCost ? 'Return is revenue over cost; the total counts unpaid revenue too.' : noCost(view),
      coverageNote(view, rows),
      othersNote(view, table, rows),
    ],
  });
}

function drawCampaigns(view) {
  const table = view.account.tables.campaigns;
  const rows = byName(table, view);
  const has = (...keys) => rows.some((row) => keys.some((key) => row[key] !== 0));
  const hasAds = has('impressions', 'clicks', 'conversions', 'triggered');
  const ofAds = [
    sumColumn('triggered', 'Triggered revenue', money),
    ratioColumn('triggered_return', 'Triggered return', times, 'triggered', 'cost'),
    sumColumn('conversions', 'Triggered conversions', whole),
    sumColumn('impressions', 'Impressions', whole),
    sumColumn('clicks', 'Clicks', whole),
    ratioColumn('click_rate', 'Click rate', percent, 'clicks', 'impressions'),
  ];
  const noCredit = lacking(view, 'attribution');
  const ofCredit = [
    sumColumn('credited', 'Credited revenue', money),
    ratioColumn('credited_return', 'Credited return', times, 'credited', 'cost'),
  ];
  drawTable('campaigns', view, {
    reason:
      lacking(view, 'campaigns') ||
      (!hasAds && !has('cost') && `There are no ad events on these days. ${noCost(view)}`),
    name: 'Campaign',
    columns: [sumColumn('cost', 'Cost', money, 'bar'), ...(noCredit ? [] : ofCredit), ...(hasAds ? ofAds : [])],
    rows,
    sortBy: has('cost') ? 'cost' : 'impressions',
    notes: [
      noCredit || `Credited revenue is the campaign's share by ${spaced(view.account.return_model)}.`,
      hasAds && "Triggered revenue followed a click or view of the campaign's ads.",
      'A return is that revenue over cost.',
      othersNote(view, table, rows),
    ],
  });
}
