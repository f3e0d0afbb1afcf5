// A chosen file is submitted in place of the code, so the page must show which of the two it is.

export function setUpChosenFile(editor, form) {
  const { file, kept_file: keptFile } = form.elements;
  const [notice, submit] = ["about-file", "submit"].map((id) => document.getElementById(id));

  function show() {
    const isChosen = file.files.length > 0 || Boolean(keptFile?.checked);
    notice.hidden = !isChosen;
    editor.isReadOnly = document.getElementById("run-form").inert = isChosen;
    submit.textContent = isChosen ? submit.dataset.forFile : submit.dataset.forCode;
  }

  form.addEventListener("change", ({ target }) => {
    if (target === file && keptFile && file.files.length) keptFile.checked = false;
    if (target === keptFile) file.value = "";
    show();
  });
  notice.querySelector("button").addEventListener("click", () => {
    file.value = "";
    if (keptFile) keptFile.checked = false;
    show();
  });
  addEventListener("pageshow", show); // after Back, the browser may choose the file again
  show();
}
