"use strict";

document.documentElement.classList.add("scripted");
const table = document.getElementById("buckets");

function expand(bucket, expanded) {
  bucket.querySelector(".toggle").setAttribute("aria-expanded", expanded);
  bucket.querySelector(".detail").hidden = !expanded;
}

function sortBy(header) {
  const ascending = header.getAttribute("aria-sort") !== "ascending";
  for (const other of header.parentElement.cells) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", ascending ? "ascending" : "descending");
  const cell = (bucket) => bucket.rows[0].cells[header.cellIndex];
  const compare = header.classList.contains("number")
    ? (a, b) => cell(a).dataset.value - cell(b).dataset.value
    : (a, b) => cell(a).textContent.localeCompare(cell(b).textContent);
  table.append(...[...table.tBodies].sort((a, b) => (ascending ? compare(a, b) : compare(b, a))));
}

function filter(query) {
  const words = query.toLowerCase().match(/\S+/g) ?? [];
  const buckets = [...table.tBodies];
  for (const bucket of buckets) {
    const parts = bucket.querySelectorAll(".id, .badge, .pass, .message, code, pre");
    const text = [...parts].map((part) => part.textContent).join(" ").toLowerCase();
    bucket.hidden = !words.every((word) => text.includes(word));
  }
  const shown = buckets.filter((bucket) => !bucket.hidden).length;
  document.getElementById("shown").textContent = words.length ? `${shown} of ${buckets.length}` : "";
}

// navigator.clipboard is missing from a page that a CI server hands out over plain HTTP.
function copy(button) {
  getSelection().selectAllChildren(button.previousElementSibling);
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

for (const button of document.querySelectorAll(".copy")) button.onclick = () => copy(button);

if (table) {
  const linked = table.tBodies.namedItem(location.hash.slice(1)) ?? table.tBodies[0];
  for (const bucket of table.tBodies) {
    expand(bucket, bucket === linked);
    bucket.rows[0].onclick = (event) => {
      const selecting = !event.target.matches(".toggle") && getSelection().containsNode(event.target, true);
      if (!selecting || getSelection().isCollapsed) expand(bucket, bucket.rows[1].hidden);
    };
  }
  for (const header of table.tHead.rows[0].cells) header.onclick = () => sortBy(header);
  document.getElementById("filter").oninput = (event) => filter(event.target.value);
}
