// On a phone the heading and the sidebar have no room, so the Menu button shows them in a dialog.

export function setUpMenu(root) {
  const dialog = root.querySelector(".menu");
  const [head, sidebar] = [root.querySelector(".room-head"), root.querySelector(".sidebar")];

  root.querySelector("#open-menu").addEventListener("click", () => {
    dialog.querySelector("div").append(head, sidebar);
    dialog.showModal();
    sidebar.querySelector(".journal")?.scrollTo({ top: Number.MAX_SAFE_INTEGER });
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog || target.closest("#close-menu")) dialog.close();
  });
  dialog.addEventListener("close", () => {
    root.prepend(head);
    dialog.before(sidebar);
  });
}
