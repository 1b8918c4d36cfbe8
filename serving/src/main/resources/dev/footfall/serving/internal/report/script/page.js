// Turns the reader's choice into a view, which every panel draws: an account, its days, and the period before.

const PANELS = [
  drawHeadlines, drawFunnel, drawChannels, drawCampaigns, drawAudience, drawCohorts,
  drawPages, drawHours, drawModels, drawPaths, drawOverlap, drawQuality,
];

let report = JSON.parse(element('#data').textContent);

/** Counts what was asked of the server, so that a slow answer cannot replace a later one. */
let questions = 0;

/** Whether a server has yet to answer for the chosen account and days. */
let isStale = false;

const chosenAccount = () => report.accounts.find(({name}) => !choice.get('account') || name === choice.get('account'));

function viewOf(account, range) {
  const before = {from: range.from - lengthOf(range), to: range.from - 1};
  return {
    ...range,
    report,
    account,
    totals: totalsOf(account, range),
    before: isWithin(before, account.event_days) && before,
    period: account.periods.find((period) => isSameRange(period, range)),
  };
}

/** Why nothing can be shown, if that is so. */
function obstacle(account, days) {
  if (report.names.length === 0) {
    return 'There are no events to report on.';
  } else if (Number.isNaN(days.from) || Number.isNaN(days.to)) {
    return 'The address has a date that is not a day such as 2026-03-01. Choose a period.';
  } else if (days.from > days.to) {
    return 'The first day is after the last.';
  }
  return !account && `This report has no account "${choice.get('account')}". Choose one from the list.`;
}

/** A notice, if some of the chosen days are beyond the data. */
function beyondTheData(account, days, range) {
  if ([days.from, days.to].every((day) => !Number.isFinite(day) || isWithin({from: day, to: day}, account.days))) {
    return false;
  }
  const isCut = !isWithin(shared(days, account.event_days), account.days) && lengthOf(shared(days, account.event_days)) > 0;
  return [
    `This report has data for ${spellRange(account.days)},`,
    lengthOf(range) === 0 ? 'and none for the chosen days.' : `so the figures are for ${spellRange(range)} only.`,
    isCut ? 'For the other days, run report with another --from and --to, or use serve.' : '',
  ].join(' ');
}

function drawControls(account, days) {
  const option = (text, value) => new Option(text, value);
  element('#account').replaceChildren(...report.names.map((name) => option(name, name)));
  element('#account').value = account?.name ?? choice.get('account');
  const range = {
    from: Number.isFinite(days.from) ? days.from : account?.days.from,
    to: Number.isFinite(days.to) ? days.to : account?.days.to,
  };
  const presets = account?.presets ?? [];
  const own = Object.assign(option('Chosen days', -1), {hidden: true});
  element('#period').replaceChildren(...presets.map(({name}, index) => option(name, index)), own);
  element('#period').value = presets.findIndex((preset) => isSameRange(preset, range));
  for (const end of ['from', 'to']) {
    // Setting a date that is being typed would start it again.
    if (document.activeElement !== element(`#${end}`)) {
      element(`#${end}`).value = range[end] === undefined ? '' : dateOf(range[end]);
    }
  }
}

function draw(failure) {
  const account = chosenAccount();
  const days = chosenDays();
  drawControls(account, days);
  const refusal = failure || obstacle(account, days);
  const range = refusal ? {from: 1, to: 0} : shared(days, account.days);
  const notices = [refusal || beyondTheData(account, days, range), ...report.notes].filter(Boolean);
  Object.assign(element('#notice'), {textContent: notices.join(' '), hidden: notices.length === 0});
  Object.assign(element('main'), {hidden: lengthOf(range) === 0, ariaBusy: false});
  element('#choice').hidden = report.names.length === 0;
  element('#footer').textContent = `Made ${report.made} by Footfall. The latest days may still change. Charts by Apache ECharts.`;
  element('#shown').textContent = '';
  if (lengthOf(range) > 0) {
    const view = viewOf(account, range);
    const comparison = view.before ? `beside ${spellRange(view.before)}` : `with no earlier ${counted(lengthOf(range), 'day')} to compare`;
    element('#shown').textContent = `${spellRange(range)}, ${comparison}`;
    PANELS.forEach((panel) => panel(view));
  }
}

/** Draws the choice, once a server has worked it out. */
async function refresh() {
  const question = ++questions;
  const days = chosenDays();
  if (!isStale || !(days.from <= days.to)) {
    draw();
    return;
  }
  element('main').ariaBusy = true;
  const answer = await fetch(`report.json?${choice}`)
    .then((response) => response.json())
    .catch(() => ({error: 'The server did not answer. Reload the page to try again.'}));
  if (question === questions) {
    isStale = Boolean(answer.error);
    report = answer.error ? report : answer;
    draw(answer.error);
  }
}

function chooseAccountOrDays(changes) {
  // A link should not come to mean another account when that one grows busier.
  saveChoice(report.is_served, {account: choice.get('account') || element('#account').value, ...changes});
  isStale = report.is_served;
  refresh();
}

elements('section').forEach(preparePanel);
element('#account').onchange = ({target}) => chooseAccountOrDays({account: target.value});
element('#period').onchange = ({target}) => {
  const {from, to} = chosenAccount().presets[target.value];
  chooseAccountOrDays(target.value === '0' ? {from: '', to: ''} : {from: dateOf(from), to: dateOf(to)});
};
for (const input of elements('#from, #to')) {
  input.onchange = () => chooseAccountOrDays({from: element('#from').value, to: element('#to').value});
}
for (const select of elements('section select')) {
  select.onchange = () => {
    saveChoice(report.is_served, {[select.name]: select.value});
    refresh();
  };
}
window.onhashchange = () => {
  readChoice(report.is_served);
  refresh();
};
readChoice(report.is_served);
draw();
