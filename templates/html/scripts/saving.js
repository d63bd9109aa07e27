// Copying and saving a table as it is shown, and saving a figure.
const NUMBER = /^[<>]?[−+-]?\d[\d,]*(\.\d+)?(E[−+-]\d+)?%?$/i;
const textOf = (node) => node?.textContent.replace(/\s+/g, " ").trim() ?? "";

async function copy(contents) {
  try {
    const blobs = Object.entries(contents).map(([type, text]) => [type, new Blob([text], { type })]);
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    return true;
  } catch {
    // Pages served over plain HTTP, and some viewers, have no clipboard API.
    const fill = (event) => {
      Object.entries(contents).forEach(([type, text]) => event.clipboardData.setData(type, text));
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    return copied;
  }
}

function copyButton(label, contents) {
  return button(label, async ({ target }) => {
    announce((target.textContent = (await copy(contents())) ? "Copied" : "Not copied"));
    setTimeout(() => (target.textContent = label), 1500);
  });
}

function save(figure, suffix, blob) {
  const name = figure.id.replace(/^(table|figure)-/, "");
  const link = element("a", { href: URL.createObjectURL(blob), download: `${name}.${suffix}` });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

const PARTS = ["", " spread", " low", " high", " mark"];

// A cell's `PARTS`. A spreadsheet would read a spread in brackets as negative.
function partsOf(cell) {
  const value = cell.cloneNode(true);
  const [spread, mark] = ["small, sub", ".mark"].map((selector) => {
    const part = value.querySelector(selector);
    part?.remove();
    return textOf(part);
  });
  const [interval, low = "", high = ""] = spread.match(/^\[(.+), (.+)\]$/) ?? [];
  const bare = interval ? "" : spread.replace(/^± |^\((.*)\)$/, "$1");
  return [textOf(value), bare, low, high, mark].map((text) => (NUMBER.test(text) ? text.replaceAll("−", "-").replaceAll(",", "") : text));
}

// Rows of texts, in which spreads and marks have columns of their own so that numbers are numbers.
function gridOf(table) {
  const stubs = stubCount(table);
  const spread = (row) => [...row.cells].flatMap((cell) => [cell, ...Array(cell.colSpan - 1).fill(null)]);
  const headings = [...table.tHead.rows].map((row) => [...row.cells].flatMap((cell) => Array(cell.colSpan).fill(textOf(cell))));
  const names = headings[0].map((_, index) => headings.map((row) => row[index]).filter(Boolean).join(": "));
  const rows = [...table.rows].slice(headings.length).map((row) => spread(row).map((cell) => (cell?.tagName === "TD" ? partsOf(cell) : [textOf(cell)])));
  const columns = names.flatMap((name, index) =>
    PARTS
      .map((suffix, part) => [name + suffix, ...rows.map((row) => row[index][part] ?? "")])
      .filter((column, part) => !part || (index >= stubs && column.slice(1).some(Boolean))),
  );
  return columns[0].map((_, row) => columns.map((column) => column[row]));
}

// An apostrophe keeps a spreadsheet from running a name as a formula, or taking 3/1/8 for a date.
function delimited(table, separator) {
  const field = (text) => {
    const safe = /^[=+@-].|^\d+\/\d+(\/\d+)?$/.test(text) && !NUMBER.test(text) ? `'${text}` : text;
    return safe.includes(separator) || safe.includes('"') ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  return gridOf(table).map((row) => `${row.map(field).join(separator)}\r\n`).join("");
}

// The table with its looks written into each cell, which is all that Word and Excel keep.
function formatted(figure) {
  const table = figure.querySelector("table").cloneNode(true);
  const stacked = table.classList.contains("stacked");
  const last = table.rows[table.rows.length - 1];
  for (const cell of all("th, td", table)) {
    const row = cell.parentElement;
    const shade = { light: "#e6e6e6", dark: "#c4c4c4" }[cell.classList[0]];
    const isNumber = cell.tagName === "TD" && NUMBER.test(textOf(cell));
    const ends = row === last || !row.nextElementSibling;
    cell.dataset.style = [
      `padding:1pt 4pt;font-weight:normal;text-align:${cell.matches('[scope="row"], .left, .band *') ? "left" : "center"}`,
      row === table.rows[0] && "border-top:1pt solid #000",
      ends && `border-bottom:${row === last ? 1 : 0.5}pt solid #000`,
      shade && `background:${shade}`,
      !isNumber && 'mso-number-format:"\\@"',
    ].filter(Boolean).join(";");
    if (isNumber) (cell.querySelector("b") ?? cell).textContent = textOf(cell).replaceAll("−", "-");
  }
  for (const small of all(stacked ? "small" : "thead small", table)) {
    small.before(element("br"));
    small.previousSibling.dataset.style = "mso-data-placement:same-cell";
  }
  all("a, small, span", table).forEach((each) => each.replaceWith(...each.childNodes));
  table.dataset.style = 'border-collapse:collapse;font:9pt "Times New Roman",serif';
  for (const each of [table, ...all("*", table)]) {
    const style = each.dataset.style;
    each.getAttributeNames().forEach((name) => name === "colspan" || each.removeAttribute(name));
    if (style) each.setAttribute("style", style);
  }
  const paragraph = (source) => element("p", {}, textOf(source)).outerHTML;
  const notes = all(".note:not([hidden])", figure).map(paragraph);
  return ['<meta charset="utf-8">', paragraph(figure.querySelector("figcaption")), table.outerHTML, ...notes].join("");
}

for (const figure of all("figure.table")) {
  const [table, latex] = [figure.querySelector("table"), figure.querySelector("template")];
  // The byte order mark tells Excel that the file is UTF-8.
  const csv = () => new Blob(["\ufeff", delimited(table, ",")], { type: "text/csv" });
  toolsOf(figure).append(
    copyButton("Copy table", () => ({ "text/plain": delimited(table, "\t"), "text/html": formatted(figure) })),
    latex ? copyButton("Copy LaTeX", () => ({ "text/plain": latex.content.textContent })) : "",
    button("Save CSV", () => save(figure, "csv", csv())),
  );
}

function svgSource(figure) {
  const svg = figure.querySelector("svg").cloneNode(true);
  svg.insertAdjacentHTML("afterbegin", '<rect width="100%" height="100%" fill="#fff"/>');
  return new XMLSerializer().serializeToString(svg);
}

async function savePng(figure) {
  const picture = element("img", { src: `data:image/svg+xml,${encodeURIComponent(svgSource(figure))}` });
  await picture.decode();
  const points = figure.querySelector("svg").viewBox.baseVal;
  const [width, height] = [points.width, points.height].map((length) => Math.ceil((length * 300) / 72));
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").drawImage(picture, 0, 0, width, height);
  canvas.toBlob((blob) => save(figure, "png", blob));
}

for (const figure of all("figure.figure")) {
  toolsOf(figure).append(
    button("Save SVG", () => save(figure, "svg", new Blob([svgSource(figure)], { type: "image/svg+xml" }))),
    button("Save PNG", () => savePng(figure)),
  );
}
