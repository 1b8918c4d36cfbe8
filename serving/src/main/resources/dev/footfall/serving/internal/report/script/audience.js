// Who the sessions belonged to.

const SEGMENTS = {site: 'On the site', impression: 'Saw an ad', click: 'Clicked an ad', conversion: 'Converted'};

function drawAudience(view) {
  drawSessionsBy(view, 'newness', 'Visitor', "A new session is a person's first in the folder. These tables leave out later refunds, and orders that had no session.");
  drawSessionsBy(view, 'devices', 'Device');
  drawSessionsBy(view, 'countries', 'Country');
}

function drawSessionsBy(view, id, name, note) {
  const table = view.account.tables[id];
  const rows = byName(table, view);
  drawTable(id, view, {
    reason:
      lacking(view, 'sessions') ||
      (rows.length === 0 && (coverageNote(view, rows) || NO_SESSIONS)) ||
      (rows.every((row) => row.name === UNNAMED) && `The input gives no ${name.toLowerCase()} for the sessions on these days.`),
    name,
    columns: [SESSIONS, REVENUE, ...ORDERS_AND_RATE],
    rows,
    sortBy: 'sessions',
    notes: [note, coverageNote(view, rows), othersNote(view, table, rows)],
  });
}

function drawOverlap(view) {
  const overlap = view.period?.overlap ?? {};
  const segments = Object.keys(SEGMENTS).filter((segment) => overlap[segment]?.[segment].size > 0);
  const interval = ({size, low, high}) => (low === high ? `exactly ${whole(size)}` : `${whole(low)} to ${whole(high)}, at 95% confidence`);
  const shareIn = (other) => ({
    key: other,
    label: SEGMENTS[other],
    format: percent,
    look: 'shade',
    most: 1,
    value: ({segment, visitors}) => (segment === other ? NaN : overlap[segment][other].size / visitors),
    title: ({segment}) => interval(overlap[segment][other]),
  });
  drawTable('overlap', view, {
    reason: lacking(view, 'uniques') || unprepared(view) || (segments.length === 0 && 'There are no visitors on these days.'),
    name: 'Audience',
    columns: [
      {...sumColumn('visitors', 'Visitors', whole), title: ({segment}) => interval(overlap[segment][segment])},
      ...segments.map(shareIn),
    ],
    rows: segments.map((segment) => ({name: SEGMENTS[segment], segment, visitors: overlap[segment][segment].size})),
    total: null,
    notes: ["The share of each row's visitors who are also in the column. Large counts are estimates."],
  });
}
