// The files of a folder, each named by its path. src/web/files.rs reads them.

/** What is taken from a folder. A file that the user picks by itself may have any name. */
const WANTED = /\.(mlir|mlirbc|mlir\.gz|pdll|dialect|td|td\.inc|cc|cpp|cxx|h|hpp|hpp\.inc)$/;
/** More than any pipeline writes, so that a whole disk is not walked by mistake. */
const MOST_ENTRIES = 50_000;

const renamed = (file: File, path: string) => new File([file], path);

function some(files: File[]): File[] {
  if (files.length === 0) throw new Error("it has no .mlir, .td or C++ file");
  // The order of a folder's entries is arbitrary.
  return files.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

async function walk(folder: FileSystemDirectoryEntry): Promise<File[]> {
  const entries: FileSystemEntry[] = [folder];
  const files: File[] = [];
  for (const entry of entries) {
    if (entry.isDirectory) {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () => new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      for (let batch = await next(); batch.length > 0; batch = await next()) {
        for (const inner of batch) entries.push(inner);
        if (entries.length > MOST_ENTRIES) throw new Error(`it has over ${MOST_ENTRIES.toLocaleString("en")} entries`);
      }
    } else if (WANTED.test(entry.name)) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.push(renamed(file, entry.fullPath.slice(1)));
    }
  }
  return some(files);
}

/** To be called in the drop, since the browser empties `transfer` after it. */
export async function droppedFiles(transfer: DataTransfer): Promise<File[]> {
  const taken = [...transfer.items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? walk(entry as FileSystemDirectoryEntry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(taken)).flat();
}

export async function pickFolder(): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  const answer = await new Promise<Event>((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  if (answer.type === "cancel") return [];
  const wanted = [...(input.files ?? [])].filter((file) => WANTED.test(file.name));
  return some(wanted.map((file) => renamed(file, file.webkitRelativePath)));
}
