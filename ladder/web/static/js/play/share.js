// Copying a challenge's link.

const link = document.querySelector("#link");
const button = document.querySelector("#copy");

button?.addEventListener("click", async () => {
  link.select();
  // The clipboard is for secure pages only. Elsewhere the link is left selected.
  const isCopied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
  button.textContent = isCopied ? "Copied" : "Press Ctrl+C";
});
