// The Key Sentences view: the active text's headings, each with its section's key sentence.
const vscode = require("vscode");

const PAUSE_IN_TYPING_MS = 500;

const changed = new vscode.EventEmitter();
let timer;

const refresh = () => changed.fire();

function getTreeItem({ symbol, uri }) {
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  const item = new vscode.TreeItem(symbol.name, symbol.children?.length ? Expanded : None);
  const { line, character } = symbol.selectionRange.start;
  const selection = new vscode.Range(line, character, line, character);
  item.description = symbol.detail;
  item.tooltip = new vscode.MarkdownString().appendText(symbol.detail || symbol.name);
  item.command = { title: "Go to the heading", command: "vscode.open", arguments: [uri, { selection }] };
  return item;
}

// `outlineOf` gives a document's symbols as the server sends them.
function register(outlineOf) {
  async function getChildren(parent) {
    const document = vscode.window.activeTextEditor?.document;
    const symbols = parent ? parent.symbol.children : document && (await outlineOf(document));
    return (symbols ?? []).map((symbol) => ({ symbol, uri: parent?.uri ?? document.uri }));
  }

  function onEdit({ document }) {
    if (document !== vscode.window.activeTextEditor?.document) return;
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_IN_TYPING_MS);
  }

  const provider = { getChildren, getTreeItem, onDidChangeTreeData: changed.event };
  return [
    vscode.window.registerTreeDataProvider("nutgraf.keySentences", provider),
    vscode.window.onDidChangeActiveTextEditor(refresh),
    vscode.workspace.onDidChangeTextDocument(onEdit),
  ];
}

module.exports = { refresh, register };
