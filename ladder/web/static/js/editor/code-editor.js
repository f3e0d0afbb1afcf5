// Ace, in place of the form's text box. The box always holds the same code, and is what is sent.

const MODES = { c: "c_cpp", cpp: "c_cpp" }; // where Ace's name for a language isn't ours

export class CodeEditor {
  #ace;
  #errorMarker = null;

  /** `viewNames` are offered after "view." in Python. */
  constructor(root, textarea, viewNames) {
    ace.config.set("useStrictCSP", true); // the page links Ace's style sheets
    this.#ace = ace.edit(root, {
      useWorker: false,
      newLineMode: "unix",
      fontSize: "0.8125rem",
      wrap: true,
      showPrintMargin: false,
      useSvgGutterIcons: true,
      enableKeyboardAccessibility: true, // Escape leaves the editor, since Tab indents
      textInputAriaLabel: textarea.labels[0].textContent,
      enableBasicAutocompletion: true,
    });
    this.#ace.on("change", () => {
      textarea.value = this.code;
      this.#clearError();
    });
    this.#followColourScheme();
    this.#completeAfterView(viewNames);
  }

  get code() {
    return this.#ace.getValue();
  }

  /** Undo brings the old code back. */
  set code(code) {
    this.#ace.setValue(code, -1);
    this.#ace.scrollToLine(0);
  }

  set language(language) {
    this.#ace.session.setMode(`ace/mode/${MODES[language] ?? language}`);
    this.#ace.session.setTabSize(language === "javascript" ? 2 : 4); // as in the examples
  }

  set isReadOnly(isReadOnly) {
    this.#ace.setReadOnly(isReadOnly);
    this.#ace.container.classList.toggle("unused", isReadOnly);
  }

  forgetHistory() {
    this.#ace.session.getUndoManager().reset();
  }

  /** `listener` is called when an edit is complete, since Ace replaces text in two steps. */
  onEdit(listener) {
    this.#ace.on("change", () => queueMicrotask(listener));
  }

  onKey(keys, exec) {
    this.#ace.commands.addCommand({ name: keys, bindKey: { win: `Ctrl-${keys}`, mac: `Ctrl-${keys}|Cmd-${keys}` }, exec });
  }

  goToLine(line) {
    this.#ace.gotoLine(line, 0, false);
    this.#ace.navigateLineEnd();
    this.#ace.container.scrollIntoView({ block: "nearest" });
    this.#ace.focus();
  }

  /** Mark a line, until the next edit or run. */
  markError(line, text) {
    this.#clearError();
    if (!line) return;
    const { session } = this.#ace;
    const row = Math.min(line, session.getLength()) - 1;
    session.setAnnotations([{ row, text, type: "error" }]);
    this.#errorMarker = session.addMarker(new ace.Range(row, 0, row, Infinity), "error-line", "fullLine");
    this.#ace.scrollToLine(row, true, false);
  }

  #clearError() {
    this.#ace.session.clearAnnotations();
    this.#ace.session.removeMarker(this.#errorMarker);
  }

  #completeAfterView(names) {
    const isAfterView = () => {
      const { row, column } = this.#ace.getCursorPosition();
      const { session } = this.#ace;
      return session.getOption("mode").endsWith("python") && /\bview\.\w*$/.test(session.getLine(row).slice(0, column));
    };
    const matches = names.map((value) => ({ value, meta: "view" }));
    this.#ace.commands.on("afterExec", ({ args }) => {
      if (args === "." && isAfterView()) this.#ace.execCommand("startAutocomplete", { matches });
    });
  }

  #followColourScheme() {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const setTheme = () => this.#ace.setTheme(dark.matches ? "ace/theme/cloud_editor_dark" : "ace/theme/cloud_editor");
    dark.addEventListener("change", setTheme);
    setTheme();
  }
}
