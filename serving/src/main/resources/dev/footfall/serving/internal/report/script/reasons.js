// Why a panel is empty, or short of something. Each gives a sentence, or else a false value.

const NO_SESSIONS = 'There are no sessions on these days.';
const NO_CONVERSIONS = 'There are no conversions on these days.';

function lacking(view, ...tables) {
  const table = tables.find((name) => view.report.missing.includes(name));
  return table && `The folder has no ${table} table. To add it, run analyze with --rebuild and --tables=all.`;
}

const noCost = (view) =>
  view.report.has_costs ? 'These days have no cost; analyze takes it with --spend.' : 'Costs are left out, as the notice above says.';

const howToGet = (view) => `run report with --from=${dateOf(view.from)} --to=${dateOf(view.to)}, or use serve`;

/** Some figures cannot be added up by day, so a file has them for the periods in its list alone. */
function unprepared(view) {
  return !view.period && `This file holds these figures only for the periods in its list. For the chosen days, ${howToGet(view)}.`;
}

/** What is in the row of all other names. */
function othersNote(view, table, rows) {
  if (table.is_crowded) {
    return `Some days had too many names to keep. Their smallest count under ${OTHERS}, so small rows may be short.`;
  }
  const remedy = view.report.is_served ? '' : ` To list more of them, ${howToGet(view)}.`;
  return rows.some((row) => row.name === OTHERS) && `The smaller names are added up in ${OTHERS}.${remedy}`;
}

/** Days from before a table or column was added to a folder are not in its figures. */
function coverageNote(view, rows) {
  const sessions = sumOf(rows, 'sessions');
  return (
    sessions < view.totals.sessions &&
    `This covers ${whole(sessions)} of the ${whole(view.totals.sessions)} sessions. The others were written without these details; analyze --rebuild adds them.`
  );
}
