"use strict";
const byId = (id) => document.getElementById(id);

// Names are only ever set as text, never parsed as markup.
function add(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  child.className = className;
  return child;
}

for (const button of document.querySelectorAll("[data-save]")) {
  button.onclick = () => {
    const svg = new XMLSerializer().serializeToString(button.closest("figure").querySelector("svg"));
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    link.download = `${button.dataset.save}.svg`;
    link.click();
  };
}

byId("copy").onclick = () => {
  getSelection().selectAllChildren(byId("paragraph"));
  // Unlike the clipboard API, this also works on a page served without TLS.
  if (document.execCommand("copy")) byId("copy").textContent = "Copied";
};

function fromLog10(log) {
  if (log >= -3) return (10 ** log).toPrecision(2);
  const [digits, carry] = (10 ** (log - Math.floor(log))).toExponential(1).split("e");
  return `${digits}e${Math.floor(log) + Number(carry)}`;
}

function startTable(data) {
  const PAGE = 25;
  const varies = (field) => data[field].some((value) => value !== data[field][0]);
  const filled = (field) => data[field].some((value) => value !== null && value !== "");
  const count = (value) => value.toLocaleString("en");
  const percent = (p) => (p > 0.99 ? ">99%" : p < 0.01 ? "<1%" : `${Math.round(100 * p)}%`);
  // `first` is the direction of the first click: the best rows come to the top.
  const columns = [
    { field: "study", title: "List", shown: varies },
    { field: "method", title: "Method", shown: varies },
    { field: "namespace", title: "Namespace", shown: varies },
    { field: "term", title: "Term", kind: "term",
      shown: () => data.term.some((term, row) => term !== data.name[row] || data.links[term]) },
    { field: "name", title: "Name", kind: "name" },
    { field: "significant", title: "Significant", first: -1, format: (yes) => (yes ? "yes" : "no") },
    { field: "hits", title: "In list", kind: "n", first: -1, format: count },
    { field: "term_size", title: "Size", kind: "n", first: -1, format: count },
    { field: "fold_enrichment", title: "Fold", kind: "n", first: -1, format: (x) => x.toFixed(1) },
    { field: "signal_probability", title: "Signal", kind: "n", first: -1, format: percent },
    { field: "posterior", title: "Term alone", kind: "n", first: -1, format: percent },
    { field: "log10_p", title: "p", kind: "n", format: fromLog10 },
    { field: "p_adjusted", title: "Adjusted p", kind: "n", shown: () => data.posterior.includes(null),
      format: (p) => (p < 1e-300 ? "<1e-300" : fromLog10(Math.log10(p))) },
    { field: "genes", title: "Genes", kind: "gene-list", format: (genes) => genes.join(", ") },
  ].filter((column) => (column.shown ?? filled)(column.field));

  const table = byId("terms");
  const order = data.term.map((_, row) => row);
  const searched = ["study", "method", "namespace", "term", "name", "genes"];
  let haystacks, limit = PAGE;

  function matching() {
    const words = byId("search").value.toLowerCase().split(/[\s,]+/).filter(Boolean);
    if (words.length) {
      haystacks ??= data.term.map((_, row) => searched.map((f) => data[f][row]).join(" ").toLowerCase());
    }
    const all = !byId("only-significant").checked;
    return order.filter(
      (row) => (all || data.significant[row]) && words.every((word) => haystacks[row].includes(word)),
    );
  }

  function addCell(line, column, row) {
    const value = data[column.field][row];
    const text = value === null ? "" : (column.format ?? String)(value);
    const url = column.field === "term" && data.links[value];
    const cell = add(line, "td", url ? "" : text, column.kind);
    if (url) Object.assign(add(cell, "a", text), { href: url, target: "_blank", rel: "noopener noreferrer" });
    if (column.field === "term") cell.title = text;
    if (column.field === "genes") {
      cell.title = "Click to see all";
      cell.onclick = () => cell.classList.add("open");
    }
  }

  function show() {
    const rows = matching(), body = table.tBodies[0];
    body.replaceChildren();
    for (const row of rows.slice(0, limit)) {
      const line = add(body, "tr", "", data.significant[row] ? "significant" : "");
      for (const column of columns) addCell(line, column, row);
    }
    byId("count").textContent = rows.length
      ? `Showing ${count(Math.min(limit, rows.length))} of ${count(rows.length)}`
      : "No row matches.";
    byId("more").hidden = rows.length <= limit;
  }

  function sortBy(column, heading) {
    const before = { ascending: 1, descending: -1 }[heading.getAttribute("aria-sort")];
    const direction = before ? -before : (column.first ?? 1);
    for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const values = data[column.field];
    const compare = column.format ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
    order.sort(
      (a, b) => (values[a] === null) - (values[b] === null) || direction * compare(values[a], values[b]),
    );
    show();
  }

  const headings = add(table.tHead, "tr");
  for (const column of columns) {
    const heading = add(headings, "th", "", column.kind === "n" ? "n" : "");
    add(heading, "button", column.title).onclick = () => sortBy(column, heading);
  }
  byId("search").oninput = byId("only-significant").onchange = () => {
    limit = PAGE;
    show();
  };
  byId("more").onclick = () => {
    limit *= 4;
    show();
  };
  show();
}

if (byId("table-data")) startTable(JSON.parse(byId("table-data").textContent));
