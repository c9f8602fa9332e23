// Sorts a table by the column whose heading is pressed.

const collator = new Intl.Collator("en", { numeric: true });

/**
 * A cell's number, NaN if it should have one and has none, or else its text.
 * @param {HTMLTableCellElement} cell
 * @returns {number | string}
 */
function keyOf(cell) {
    const number = cell.dataset.n;
    return number === undefined ? String(cell.textContent) : parseFloat(number);
}

/**
 * Missing numbers come last in either direction.
 * @param {number | string} one
 * @param {number | string} other
 * @param {number} direction
 * @returns {number}
 */
function compare(one, other, direction) {
    if (typeof one === "string" || typeof other === "string") {
        return direction * collator.compare(String(one), String(other));
    }
    return Number(isNaN(one)) - Number(isNaN(other)) || direction * (one - other) || 0;
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 * @returns {void}
 */
function sortBy(table, heading) {
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    table.querySelectorAll("th").forEach((each) => each.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const body = table.tBodies[0];
    const rows = Array.from(body.rows, (row) => ({ row, key: keyOf(row.cells[heading.cellIndex]) }));
    rows.sort((one, other) => compare(one.key, other.key, direction));
    body.append(...rows.map((each) => each.row));
}

document.querySelectorAll("table").forEach((table) => {
    table.querySelectorAll("th").forEach((heading) => {
        heading.addEventListener("click", () => sortBy(table, heading));
    });
});
