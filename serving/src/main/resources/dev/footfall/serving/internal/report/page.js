
const report = JSON.parse(element('#data').textContent);
const chosenAccount = () => report.accounts[element('#account').value];

function showNotice(lines) {
  element('#notice').textContent = lines.join(' ');
  element('#notice').hidden = lines.length === 0;
}

function draw() {
  const account = chosenAccount();
  const all = account.periods[0];
  const from = Math.max(all.from, dayOf(element('#from').value) || all.from);
  const to = Math.min(all.to, dayOf(element('#to').value) || all.to);
  const period = account.periods
    .filter((one) => one.from <= from && one.to >= to)
    .reduce((best, one) => (one.to - one.from < best.to - best.from ? one : best));
  element('#period').value = period.from === from && period.to === to ? account.periods.indexOf(period) : '';
  showNotice(from > to ? [...report.notes, 'The account has no days in this range.'] : report.notes);
  const view = {account, from, to, period};
  [drawTrends, drawHours, drawEntryPages, drawModels, drawPaths, drawCampaigns, drawOverlap].forEach((panel) => panel(view));
}

function choosePeriod(index) {
  const period = chosenAccount().periods[index];
  element('#from').value = dateOf(period.from);
  element('#to').value = dateOf(period.to);
  draw();
}

function chooseAccount() {
  const account = chosenAccount();
  setOptions(element('#period'), account.periods.map((period) => period.name));
  const custom = element('#period').appendChild(new Option('Chosen days', ''));
  custom.hidden = true;
  element('#grouping').value = `${account.paths_by}s`;
  element('#measure').value = account.daily.rows.some((row) => row[7] !== 0) ? 'revenue' : 'conversions';
  choosePeriod(0);
}

element('#footer').textContent = `Made ${report.made} by Footfall. The latest days may still change. Charts by Apache ECharts.`;
drawQuality(report.quality);
if (report.accounts.length === 0) {
  showNotice([...report.notes, 'There are no events to report on.']);
  document.querySelectorAll('#choice, main > :not(#quality)').forEach((part) => (part.hidden = true));
} else {
  setOptions(element('#account'), report.accounts.map((account) => account.name));
  element('#account').addEventListener('change', chooseAccount);
  element('#period').addEventListener('change', (event) => choosePeriod(event.target.value));
  document.querySelectorAll('#from, #to, #grouping, #measure').forEach((input) => input.addEventListener('change', draw));
  chooseAccount();
}
