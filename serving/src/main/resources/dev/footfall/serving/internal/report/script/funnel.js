// How far people got towards an order.

function drawFunnel(view) {
  const {steps, absent, window} = view.account.funnel;
  const counts = view.period?.funnel ?? [];
  const rows = counts.map(({reached}, step) => ({
    name: steps[step],
    people: reached,
    first: counts[0].reached,
    before: step === 0 ? NaN : counts[step - 1].reached,
  }));
  const open = counts.at(-1)?.open;
  const noEvent = absent.length > 0 && `No event in the folder fits ${absent.map((step) => `"${step}"`).join(' or ')}.`;
  // Devices came with the names of events, so sessions without them tell of days without those.
  const lacksNames = !lacking(view, 'sessions') && sumOf(byName(view.account.tables.devices, view), 'sessions') < view.totals.sessions;
  drawTable('funnel', view, {
    reason:
      lacking(view, 'events') ||
      (steps.length < 2 && noEvent && `${noEvent} Name your own steps with --steps.`) ||
      unprepared(view) ||
      (rows[0].people === 0 && `Nobody took the first step, "${steps[0]}", on these days.`),
    name: 'Step',
    columns: [
      sumColumn('people', 'People', whole, 'bar'),
      ratioColumn('of_first', 'Of first', percent, 'people', 'first'),
      ratioColumn('of_previous', 'Of previous', percent, 'people', 'before'),
    ],
    rows,
    total: null,
    notes: [
      `People who took the steps in order, within ${window} of the first.`,
      open > 0 && `Of those who have not finished, ${whole(open)} still can.`,
      noEvent && `${noEvent} That is left out; --steps names others.`,
      lacksNames && 'Some of these days were written without the names of events.',
    ],
  });
}
