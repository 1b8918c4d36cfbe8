// Downloads. Numbers are not rounded as on the page, and a spreadsheet takes no text for a formula.

const csvNumber = new Intl.NumberFormat('en-US', {useGrouping: false, maximumFractionDigits: 6, signDisplay: 'negative'});

function csvCell(value) {
  if (typeof value !== 'string') {
    return Number.isFinite(value) ? csvNumber.format(value) : '';
  }
  const safe = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(value) ? `'${value}` : value;
  return `"${safe.replaceAll('"', '""')}"`;
}

/** Makes a panel's button save some lines, of which the first has the headings. */
function offerCsv(id, view, lines) {
  element(`#${id} .download`).onclick = () => {
    // Excel needs the byte order mark to read UTF-8.
    const text = `\uFEFF${lines().map((line) => `${line.map(csvCell).join(',')}\r\n`).join('')}`;
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([text], {type: 'text/csv'}));
    link.download = `${view.account.name.replace(/[^\p{L}\p{N}]+/gu, '-').slice(0, 40)}_${id}_${dateOf(view.from)}_${dateOf(view.to)}.csv`;
    link.click();
    URL.revokeObjectURL(link.href);
  };
}
