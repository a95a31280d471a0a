// Opening a file of the user's: a recording as a world, a level by importing it, and a scenario as a world or in the editor.

import { type Client, Problem } from "undercroft-client";
import { playScenario } from "./dungeon/start";
import { levelAmong, offerImport } from "./editor/import";
import { openInEditor } from "./editor/shelf";
import { goTo } from "./route";

const RECORDING_SIGNATURE = "undercroft recording ";
const SNIFFED_BYTES = 1024;

function isRefusal(error: unknown): boolean {
  return error instanceof Problem && error.status === 400;
}

/** A file in another encoding is refused, since it would open with its letters changed. */
async function textOf(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    const looksLikeScenario = new TextDecoder().decode(bytes.slice(0, SNIFFED_BYTES)).match(/^[\s\0\ufffd]*[{/]/);
    const cause = looksLikeScenario ? "is not UTF-8: save it as UTF-8" : "is neither a scenario nor a recording";
    throw new Error(`"${file.name}" ${cause}.`);
  }
}

/** Returns whether it was one. */
async function openRecording(client: Client, file: File): Promise<boolean> {
  if ((await file.slice(0, RECORDING_SIGNATURE.length).text()) !== RECORDING_SIGNATURE) return false;
  const { id } = await client.openRecording(file).catch((error) => {
    // The server's advice after the semicolon is for those who send a recording with curl.
    const cause = error.message.replace(/(, or was sent as text)?;[^;]*--data-binary.*/, "");
    throw isRefusal(error) ? new Error(`"${file.name}" cannot be opened: ${cause}`) : error;
  });
  goTo({ world: id });
  return true;
}

/** Returns whether there was one. Only a level has a use for more files than one. */
function openLevel(client: Client, files: File[]): boolean {
  const isLevel = levelAmong(files) !== undefined;
  if (isLevel) offerImport(client, files);
  else if (files.length > 1) throw new Error("Open one scenario or recording at a time.");
  return isLevel;
}

export async function editFile(client: Client, file: File, ...others: File[]): Promise<void> {
  if (openLevel(client, [file, ...others])) return;
  if (!(await openRecording(client, file))) openInEditor(await textOf(file));
}

/** A scenario with mistakes goes to the editor. */
export async function playFile(client: Client, file: File, ...others: File[]): Promise<void> {
  if (openLevel(client, [file, ...others]) || (await openRecording(client, file))) return;
  const text = await textOf(file);
  await playScenario(client, { file: text }).catch((error) => {
    if (!isRefusal(error)) throw error;
    openInEditor(text);
  });
}
