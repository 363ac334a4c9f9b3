/**
 * Marks the open part among a view's tabs. The view links tabs.css and writes:
 *
 *     <nav class="tabs" aria-label="Lessons">
 *       <a href="…" data-tab="first"><b>1</b> Its title</a>
 *     </nav>
 *
 * @param {ParentNode} root
 * @param {string} name
 */
export function markTab(root, name) {
  for (const link of root.querySelectorAll(".tabs a")) {
    link.ariaCurrent = link.getAttribute("data-tab") === name ? "page" : null;
  }
}
