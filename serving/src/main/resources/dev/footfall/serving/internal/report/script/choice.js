// What the reader has chosen. It is kept in the address, so that a link or a reload gives the same view:
// in the query on a server, and in a file after the #, where it cannot spoil a signed address.

let choice = new URLSearchParams();

function readChoice(isServed) {
  choice = new URLSearchParams(isServed ? location.search : location.hash.slice(1) || location.search);
}

/** An empty value takes a parameter out. Parameters that are not the report's, such as a token, stay. */
function saveChoice(isServed, changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) {
      choice.set(name, value);
    } else {
      choice.delete(name);
    }
  }
  history.replaceState(null, '', `${isServed ? '?' : '#'}${choice}`);
}

/** The value of a panel's list, which then shows it. */
function chosenOption(name, byDefault) {
  const select = element(`select[name=${name}]`);
  const isOffered = [...select.options].some((option) => option.value === choice.get(name));
  select.value = isOffered ? choice.get(name) : byDefault;
  return select.value;
}

/** An end that was not chosen is open, and one that is no day is NaN. */
function chosenDays() {
  return {
    from: choice.get('from') ? dayOf(choice.get('from')) : -Infinity,
    to: choice.get('to') ? dayOf(choice.get('to')) : Infinity,
  };
}
