// What became of the rows that were read.

function drawQuality(view) {
  const {quality} = view.report;
  const read = sum(Object.values(quality ?? {}));
  element('#quality').hidden = !quality;
  drawTable('quality', view, {
    reason: read === 0 && 'No run has finished yet.',
    name: 'Rows',
    columns: [sumColumn('count', 'Count', whole), {key: 'share', label: 'Share', format: percent, value: ({count}) => count / read}],
    rows: Object.entries(quality ?? {}).map(([name, count]) => ({name, count})),
    notes: ['Every row read, in all accounts and on all days.'],
  });
}
