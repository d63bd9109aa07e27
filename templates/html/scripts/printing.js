// A table too wide for the paper prints in parts, each with the row labels and the control.
// Without this script, the style sheet shrinks it instead.
const ROOM = {{ printed_room }};
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// The places of the columns of each part: as few parts as fit, and as even as they can be.
function split(widths, pinned, room) {
  const free = [...widths.keys()].filter((place) => place !== pinned);
  const left = room - (widths[pinned] ?? 0);
  const fill = (most) => {
    const parts = [[]];
    for (const place of free) {
      const part = parts.at(-1);
      if (part.length === most || (part.length && sum([...part, place].map((each) => widths[each])) > left)) parts.push([]);
      parts.at(-1).push(place);
    }
    return parts;
  };
  const fullest = fill(Infinity);
  const even = fill(Math.ceil(free.length / fullest.length));
  return (even.length > fullest.length ? fullest : even).map((part) => (pinned < 0 ? part : [...part, pinned]));
}

function withColumns(table, keeps) {
  const part = table.cloneNode(false);
  for (const group of table.children) {
    const rows = [...group.rows].map((row) => {
      const copy = element("tr", { className: row.className });
      let place = 0;
      for (const cell of row.cells) {
        const span = Array.from({ length: cell.colSpan }, () => place++).filter(keeps).length;
        if (span) copy.append(Object.assign(cell.cloneNode(true), { colSpan: span }));
      }
      return copy;
    });
    part.append(element(group.tagName, {}, ...rows));
  }
  return part;
}

function preparePrint(printing) {
  all(".printed-parts").forEach((parts) => parts.remove());
  for (const table of printing ? all("table[data-ems]") : []) {
    const stubs = stubCount(table);
    const [labels, ...widths] = table.dataset.ems.split(" ").map(Number);
    const pinned = (table.querySelector("[data-pinned]")?.cellIndex ?? stubs - 1) - stubs;
    const parts = split(widths, pinned, ROOM - labels - 1).map((places) => {
      const part = withColumns(table, (place) => place < stubs || places.includes(place - stubs));
      part.style.setProperty("--ems", labels + 1 + sum(places.map((place) => widths[place])));
      return part;
    });
    table.parentElement.before(element("div", { className: "printed-parts" }, ...parts));
  }
}
addEventListener("beforeprint", () => preparePrint(true));
addEventListener("afterprint", () => preparePrint(false));
matchMedia("print").addEventListener("change", ({ matches }) => preparePrint(matches));
