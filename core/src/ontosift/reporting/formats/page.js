"use strict";
const byId = (id) => document.getElementById(id);
const count = (value) => value.toLocaleString("en");

// Names are only ever set as text, never parsed as markup.
function add(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  child.className = className;
  return child;
}

// Inside a notebook's frame, following such a link would load the notebook's own address.
for (const link of document.querySelectorAll('a[href^="#"]')) {
  link.onclick = (event) => {
    event.preventDefault();
    byId(link.hash.slice(1)).scrollIntoView();
  };
}

for (const figure of document.querySelectorAll("figure")) {
  const svg = figure.querySelector("svg"), button = figure.querySelector("[data-save]");
  svg.onclick = () => figure.classList.toggle("enlarged");
  button.onclick = () => {
    const link = document.createElement("a");
    const text = new XMLSerializer().serializeToString(svg);
    link.href = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
    link.download = `${button.dataset.save}.svg`;
    link.click();
  };
}

const copy = Object.assign(add(byId("methods"), "button", "Copy"), { id: "copy" });
copy.onclick = () => {
  const parts = byId("methods").querySelectorAll("p:not(.warning)"), last = parts[parts.length - 1];
  getSelection().setBaseAndExtent(parts[0], 0, last, last.childNodes.length);
  // Unlike the clipboard API, this also works on a page served without TLS.
  if (document.execCommand("copy")) copy.textContent = "Copied";
};

byId("own-ids")?.addEventListener("change", (event) => {
  document.body.classList.toggle("own-ids", event.target.checked);
});

function startTable({ columns, significant, links, genes, members }) {
  const PAGE = 25, FIRST_GENES = 5;
  const table = byId("terms"), order = significant.map((_, row) => row), chosen = new Map();
  const split = (text) => text.toLowerCase().split(/[\s,;]+/).filter(Boolean);
  const spaced = (text) => ` ${text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
  const named = columns.filter((column) => column.role === "term" || column.role === "name");
  const names = order.map((row) => named.map((column) => spaced(column.texts[row])).join(""));
  let limit = PAGE, sought = new Set();

  // A gene matches whole, with or without its id's version. Any other word may begin a term's.
  function testFor(word) {
    const spelled = (name) => [name, name.replace(/\.\d+$/, "")].includes(word);
    const own = genes.flatMap((both, gene) => (both.some((name) => spelled(name.toLowerCase())) ? [gene] : []));
    const start = own.length ? spaced(word) : spaced(word).slice(0, -1);
    own.forEach((gene) => sought.add(gene));
    return (row) => names[row].includes(start) || own.some((gene) => members[row].includes(gene));
  }

  function matching() {
    sought = new Set();
    const tests = split(byId("search").value).map(testFor);
    if (byId("only-significant").checked) tests.push((row) => significant[row]);
    for (const [column, text] of chosen) if (text) tests.push((row) => column.texts[row] === text);
    return order.filter((row) => tests.every((test) => test(row)));
  }

  function showGenes(cell, row, most) {
    const all = [...members[row]].sort((a, b) => sought.has(b) - sought.has(a));
    const withId = ([symbol, id]) => (byId("own-ids")?.checked && id !== symbol ? `${symbol} (${id})` : symbol);
    cell.textContent = all.slice(0, most).map((gene) => withId(genes[gene])).join(", ") + " ";
    if (all.length > most) {
      add(cell, "button", `and ${count(all.length - most)} more`).onclick = () => showGenes(cell, row, Infinity);
    }
  }

  function show() {
    const rows = matching(), body = table.tBodies[0];
    body.replaceChildren();
    for (const row of rows.slice(0, limit)) {
      const line = add(body, "tr", "", significant[row] ? "significant" : "");
      for (const { title, texts, keys, role } of columns) {
        const url = role === "term" && links[texts[row]];
        const cell = add(line, "td", url ? "" : texts[row], keys ? "n" : role);
        if (texts[row]) cell.dataset.title = title;
        if (url) Object.assign(add(cell, "a", texts[row]), { href: url, target: "_blank", rel: "noopener noreferrer" });
      }
      if (genes.length) showGenes(add(line, "td", "", "members"), row, FIRST_GENES);
    }
    byId("count").textContent = rows.length
      ? `Showing ${count(Math.min(limit, rows.length))} of ${count(rows.length)}`
      : "No row matches.";
    byId("more").hidden = rows.length <= limit;
  }

  function showFirst() {
    limit = PAGE;
    show();
  }

  function sortBy({ texts, keys, first = 1 }, heading) {
    const direction = { ascending: -1, descending: 1 }[heading.getAttribute("aria-sort")] ?? first;
    for (const other of heading.parentNode.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const values = keys ?? texts;
    const compare = keys ? (a, b) => a - b : new Intl.Collator("en", { numeric: true }).compare;
    order.sort((a, b) => (values[a] === null) - (values[b] === null) || direction * compare(values[a], values[b]));
    show();
  }

  const headings = add(table.tHead, "tr");
  for (const column of columns) {
    const heading = add(headings, "th", "", column.keys ? "n" : "");
    add(heading, "button", column.title).onclick = () => sortBy(column, heading);
    if (column.role !== "choice") continue;
    const menu = add(byId("choices"), "select");
    menu.ariaLabel = column.title;
    menu.append(new Option(`${column.title}: any`, ""), ...[...new Set(column.texts)].map((text) => new Option(text, text)));
    menu.onchange = () => {
      chosen.set(column, menu.value);
      showFirst();
    };
  }
  if (genes.length) add(headings, "th", "Symbols");
  byId("search").oninput = byId("only-significant").onchange = showFirst;
  byId("own-ids")?.addEventListener("change", show);
  byId("more").onclick = () => {
    limit *= 4;
    show();
  };
  show();
}

if (byId("table-data")) startTable(JSON.parse(byId("table-data").textContent));
