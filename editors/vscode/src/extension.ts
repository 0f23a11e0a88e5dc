import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { LanguageClient, type Location, type Position } from "vscode-languageclient/node";

const installCommand = "go install github.com/refcheck/ref-check/cmd/ref-check@latest";

let client: LanguageClient | undefined;
let restarting = Promise.resolve();

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const outputChannel = vscode.window.createOutputChannel("ref-check", { log: true });
  // One at a time, or two quick changes of the setting would leave two servers.
  const restart = () => {
    restarting = restarting
      .then(deactivate)
      .then(() => start(outputChannel))
      .catch((error: unknown) => outputChannel.error(String(error)));
    return restarting;
  };
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand("ref-check.restart", restart),
    vscode.commands.registerCommand("ref-check.showReferences", showReferences),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ref-check.path") && restart()),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose();
}

async function start(outputChannel: vscode.LogOutputChannel): Promise<void> {
  // The setting's scope is "machine", so a workspace cannot name a program.
  const command = vscode.workspace.getConfiguration("ref-check").get<string>("path") || "ref-check";
  // Windows looks for a program in the working directory first, so that must not be the workspace.
  const options = { cwd: homedir() };
  try {
    await promisify(execFile)(command, ["serve", "lsp", "--stdio", "--help"], options);
  } catch (error) {
    outputChannel.error(String(error));
    void explainInstallation(command);
    return;
  }
  client = new LanguageClient(
    "ref-check",
    { command, args: ["serve", "lsp"], options },
    { documentSelector: [{ scheme: "file" }], outputChannel },
  );
  await client.start();
}

async function explainInstallation(command: string): Promise<void> {
  const copy = "Copy the Command";
  const setPath = "Set the Path";
  const message = `${command} was not found, or has no language server. Install it with "${installCommand}", then restart the language server.`;
  const choice = await vscode.window.showErrorMessage(message, copy, setPath);
  if (choice === copy) {
    await vscode.env.clipboard.writeText(installCommand);
  } else if (choice === setPath) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "ref-check.path");
  }
}

async function showReferences(uri: string, position: Position, locations: Location[]): Promise<void> {
  const convert = client?.protocol2CodeConverter;
  if (convert) {
    const places = locations.map((location) => convert.asLocation(location));
    await vscode.commands.executeCommand("editor.action.showReferences", convert.asUri(uri), convert.asPosition(position), places);
  }
}
