// The server marks key sentences with hints, which VS Code would draw as three dots.
const vscode = require("vscode");

const style = vscode.window.createTextEditorDecorationType({
  backgroundColor: new vscode.ThemeColor("editor.findMatchHighlightBackground"),
  overviewRulerColor: new vscode.ThemeColor("editorOverviewRuler.findMatchForeground"),
});
const marksByUri = new Map();

function draw() {
  for (const editor of vscode.window.visibleTextEditors) {
    editor.setDecorations(style, marksByUri.get(editor.document.uri.toString()) ?? []);
  }
}

function set(uri, diagnostics) {
  const marks = diagnostics.map(({ range, message }) => ({ range, hoverMessage: message }));
  if (marks.length) marksByUri.set(uri.toString(), marks);
  else marksByUri.delete(uri.toString());
  draw();
}

function clear() {
  marksByUri.clear();
  draw();
}

const register = () => [style, vscode.window.onDidChangeVisibleTextEditors(draw)];

module.exports = { set, clear, register };
