// A table that sorts, has totals and downloads.

const FIRST_ROWS = 10;

/** The ids of the tables that show all their rows. */
const expanded = new Set();

/** A column of a field that adds up. `look` is 'bar' or 'shade'. */
const sumColumn = (key, label, format, look) => ({key, label, format, look, value: (row) => row[key]});

/** A column of one field over another, which its total is too. */
const ratioColumn = (key, label, format, above, below) => ({key, label, format, value: (row) => row[above] / row[below]});

/**
 * Draws a panel of {name, columns, rows, sortBy, notes}, or its `reason` for having no figures. The rows keep their
 * order if there is no `sortBy`. `total` is a row in place of their sums, or null for none.
 */
function drawTable(id, view, table) {
  showPanel(id, table.reason, table.notes);
  if (table.reason) {
    return;
  }
  const columns = [{key: 'name', label: table.name, value: (row) => row.name}, ...table.columns];
  const order = orderOf(id, columns, table.sortBy);
  const rows = order ? sorted(table.rows, order) : table.rows;
  const redraw = (focus) => {
    const place = element(`#${id} .table`);
    const left = place.scrollLeft;
    drawTable(id, view, table);
    place.scrollLeft = left;
    element(`#${id} ${focus}`).focus({preventScroll: true});
  };

  const place = Object.assign(element(`#${id} .table`), {hidden: false});
  const grid = append(place, 'table');
  grid.ariaLabel = element(`#${id} h3`).textContent;
  drawHeadings(append(grid, 'thead'), columns, order, (value, index) => {
    saveChoice(view.report.is_served, {[`sort-${id}`]: value});
    redraw(`thead th:nth-child(${index + 1}) button`);
  });
  const isLong = rows.length > FIRST_ROWS + 3;
  drawRows(append(grid, 'tbody'), table.columns, isLong && !expanded.has(id) ? rows.slice(0, FIRST_ROWS) : rows, rows);
  if (table.total !== null) {
    const fields = Object.keys(rows[0]).filter((key) => key !== 'name');
    const plain = table.columns.map((column) => ({...column, look: null, ...(column.hasNoTotal && {value: () => NaN})}));
    drawRows(append(grid, 'tfoot'), plain, [table.total ?? {name: 'Total', ...totalOf(rows, fields)}], []);
  }

  Object.assign(element(`#${id} .more`), {
    hidden: !isLong,
    textContent: expanded.has(id) ? `Show the first ${FIRST_ROWS}` : `Show all ${whole(rows.length)}`,
    onclick() {
      expanded[expanded.has(id) ? 'delete' : 'add'](id);
      redraw('.more');
    },
  });
  offerCsv(id, view, () => [
    columns.map((column) => column.label),
    ...rows.map((row) => columns.map((column) => (column.download ?? column.value)(row))),
  ]);
}

/** The address names a column's key, after a minus sign for the largest first. */
function orderOf(id, columns, sortBy) {
  return [choice.get(`sort-${id}`) ?? '', `-${sortBy}`]
    .map((text) => ({column: columns.find(({key}) => key === text.replace(/^-/, '')), sign: text.startsWith('-') ? -1 : 1}))
    .find(({column}) => column);
}

/** Rows with no value go last either way, and after them the row of all other names. */
function sorted(rows, {column, sign}) {
  const place = (row) => (row.name === OTHERS ? 2 : column.key !== 'name' && !Number.isFinite(column.value(row)) ? 1 : 0);
  const byText = (a, b) => a.name.localeCompare(b.name, 'en', {numeric: true});
  const compare = column.key === 'name' ? byText : (a, b) => column.value(a) - column.value(b);
  return [...rows].sort((a, b) => place(a) - place(b) || sign * compare(a, b) || byText(a, b));
}

function drawHeadings(head, columns, order, sort) {
  const line = append(head, 'tr');
  columns.forEach((column, index) => {
    const cell = Object.assign(append(line, 'th'), {scope: 'col'});
    const isSorted = order?.column === column;
    if (isSorted) {
      cell.ariaSort = order.sign < 0 ? 'descending' : 'ascending';
    }
    const largestFirst = isSorted ? order.sign > 0 : index > 0;
    append(cell, 'button', column.label).onclick = () => sort(largestFirst ? `-${column.key}` : column.key, index);
  });
}

/** Bars and shades are drawn against the largest value among all the rows, unless a column has its own `most`. */
function drawRows(body, columns, rows, allRows) {
  const named = allRows.filter((row) => row.name !== OTHERS);
  const most = columns.map((column) => column.most ?? Math.max(0, ...named.map(column.value).filter(Number.isFinite)));
  for (const row of rows) {
    const line = append(body, 'tr');
    append(line, 'th', row.name).scope = 'row';
    columns.forEach((column, index) => {
      const value = column.value(row);
      const cell = append(line, 'td', column.format(value, row));
      cell.title = column.title?.(row) ?? '';
      if (column.look && value > 0 && row.name !== OTHERS) {
        cell.className = column.look;
        cell.style.setProperty('--share', Math.min(1, value / most[index]));
      }
    });
  }
}
