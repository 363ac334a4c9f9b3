import { find, h, stamp } from "../shared/dom.js";
import { utcTime } from "../shared/format.js";
import { fragment } from "../shared/links.js";
import { pager } from "./pager.js";
import { layoutsOf } from "./parts.js";

/** @import { Found } from "../../client/decoder.js" */
/** @import { Child } from "../shared/dom.js" */
/** @import { Bench, State } from "./decode.js" */

/**
 * @typedef {object} Column
 * @property {string} name In the URL.
 * @property {string} label
 * @property {string} [tone]
 * @property {(id: Found) => number | bigint | string} key
 * @property {(id: Found) => Child[]} [cell] The key, if left out.
 */

const ROWS_A_PAGE = 25;

/**
 * The sortable table of IDs.
 * @param {HTMLElement} host
 * @param {Bench} bench
 */
export function idTable(host, { root, engine, change }) {
  const head = find(host, "thead tr");
  const pageOf = pager(find(host, ".pager"), root, ROWS_A_PAGE, (page) => change({ page }));
  /** @type {{ ids: Found[], columns: Column[], sort?: string, sorted: Found[] }} */
  let view = { ids: [], columns: [], sorted: [] };

  /** @param {Found[]} ids */
  function buildHead(ids) {
    const columns = columnsFor(layoutsOf(engine, ids), root);
    head.replaceChildren(
      ...columns.map(({ name, label, tone }) => {
        const button = h("button", { type: "button" }, label);
        button.addEventListener("click", () => change({ sort: view.sort === name ? `-${name}` : name, page: null }));
        return h("th", { scope: "col", "data-tone": tone }, button);
      }),
    );
    return columns;
  }

  return {
    sorted: () => view.sorted,
    /**
     * @param {Found[]} ids
     * @param {State} state
     */
    show(ids, { sort = "line", page }) {
      const columns = ids === view.ids ? view.columns : buildHead(ids);
      const by = columns.find(({ name }) => name === sort.replace(/^-/, "")) ?? columns[0];
      const isDescending = sort.startsWith("-");
      if (ids !== view.ids || sort !== view.sort) view = { ids, columns, sort, sorted: sortBy(ids, by, isDescending) };
      columns.forEach((column, i) => {
        head.children[i].ariaSort = column !== by ? null : isDescending ? "descending" : "ascending";
      });
      const rows = pageOf(view.sorted, page).map((id) =>
        h("tr", {}, ...columns.map(({ key, cell }) => h("td", {}, ...(cell?.(id) ?? [String(key(id))])))),
      );
      find(host, "tbody").replaceChildren(...rows);
    },
  };
}

/**
 * @param {import("../shared/anatomy.js").Layout[]} layouts
 * @param {HTMLElement} root
 * @returns {Column[]}
 */
function columnsFor(layouts, root) {
  const fields = layouts
    .flatMap((layout) => layout.fields)
    .filter(({ name }) => name !== "sign" && name !== "timestamp");
  return [
    { name: "line", label: "Line", key: (id) => id.line },
    {
      name: "id",
      label: "ID",
      key: (id) => BigInt(id.id),
      cell: ({ id, layout }) => [h("a", { href: fragment("playground", { id, layout }) }, id)],
    },
    {
      name: "time",
      label: "Time (UTC)",
      tone: "timestamp",
      key: (id) => id.unixMs,
      cell: (id) => [utcTime(id.unixMs)],
    },
    ...(layouts.length > 1 ? [{ name: "layout", label: "Layout", key: (/** @type {Found} */ id) => id.layout }] : []),
    ...fields
      .filter(({ name }, i) => fields.findIndex((field) => field.name === name) === i)
      .map(({ name, tone }) => ({
        name: `field.${name}`,
        label: name,
        tone,
        key: (/** @type {Found} */ id) => BigInt(id.fields[name] ?? -1),
        cell: (/** @type {Found} */ id) => [id.fields[name]],
      })),
    {
      name: "notes",
      label: "Notes",
      // Ascending puts the rows that need a look first.
      key: (id) => -(id.duplicateOf ? 10 : 0) - id.warnings.length,
      cell: (id) => [
        id.duplicateOf && stamp(root, "duplicate", { line: id.duplicateOf }),
        ...id.warnings.map(({ code, message }) =>
          h("span", { class: "chip", "data-tone": "warn", title: message }, code),
        ),
      ],
    },
  ];
}

/**
 * @param {Found[]} ids
 * @param {Column} column
 * @param {boolean} isDescending
 */
function sortBy(ids, column, isDescending) {
  const direction = isDescending ? -1 : 1;
  return ids
    .map((id) => ({ id, key: column.key(id) }))
    .sort((a, b) => direction * (a.key < b.key ? -1 : a.key > b.key ? 1 : 0))
    .map(({ id }) => id);
}
