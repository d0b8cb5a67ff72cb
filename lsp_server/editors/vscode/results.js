// The server's result files, shown as documents that cannot be edited.
const vscode = require("vscode");

const SCHEME = "nutgraf-result";
const GONE = "This result is gone, because nutgraf has been restarted. Ask for it again.";

// The server knows a result as a file.
const asFile = (uri) => (uri.scheme === SCHEME ? uri.with({ scheme: "file" }) : uri);

async function provideTextDocumentContent(uri) {
  try {
    return new TextDecoder().decode(await vscode.workspace.fs.readFile(asFile(uri)));
  } catch {
    return GONE;
  }
}

async function show({ uri }) {
  const result = vscode.Uri.parse(uri).with({ scheme: SCHEME });
  const groups = vscode.window.tabGroups;
  // Our group is empty after a reload.
  const ours = groups.all.find(({ activeTab }) => !activeTab || activeTab.input?.uri?.scheme === SCHEME);
  const groupsBefore = groups.all.length;
  const viewColumn = ours?.viewColumn ?? vscode.ViewColumn.Beside;
  await vscode.window.showTextDocument(result, { viewColumn, preserveFocus: true });
  // In a locked group, a link opens its source beside the result and not on top of it.
  if (groups.all.length > groupsBefore) {
    await vscode.commands.executeCommand("workbench.action.lockEditorGroup", result);
  }
  return { success: true };
}

function register() {
  // Every sentence is a link, and a page of underlined text is hard to read.
  const plain = vscode.window.createTextEditorDecorationType({ textDecoration: "none !important" });
  const removeUnderlines = (editors) => {
    for (const editor of editors.filter(({ document }) => document.uri.scheme === SCHEME)) {
      editor.setDecorations(plain, [new vscode.Range(0, 0, editor.document.lineCount, 0)]);
    }
  };
  return [
    plain,
    vscode.window.onDidChangeVisibleTextEditors(removeUnderlines),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, { provideTextDocumentContent }),
  ];
}

module.exports = { SCHEME, asFile, show, register };
