// The C++ knows only POSIX paths. On Windows the current drive is its root, another drive is
// `/D:`, and `\\server\share` is `/UNC:/server/share`.

export interface Paths {
  withSlashes(path: string): string;
  /** Throws for a path that Windows would read otherwise than the C++ has. */
  forSystem(path: string): string;
}

export const posixPaths: Paths = { withSlashes: (path) => path, forSystem: (path) => path };

export function windowsPaths(currentFolder: string): Paths {
  const currentDrive = /^[a-z]:/i.exec(currentFolder)?.[0].toUpperCase();
  return {
    withSlashes(path) {
      return path
        .replaceAll("\\", "/")
        .replace(/^\/\/\?\/UNC\//i, "//")
        .replace(/^\/\/\?\//, "")
        .replace(/^\/\/(?=[^/])/, "/UNC:/")
        .replace(/^([a-z]:)\//i, (_, drive: string) =>
          drive.toUpperCase() === currentDrive ? "/" : `/${drive.toUpperCase()}/`,
        );
    },
    forSystem(path) {
      const [, root = "", rest = ""] = /^(\/(?:[A-Z]|UNC):(?:\/|$))?(.*)$/s.exec(path) ?? [];
      if (/[\\:]/.test(rest)) throw Object.assign(new Error(path), { code: "ENOENT" });
      if (root === "") return rest.replace(/^\/+/, "/");
      return root.startsWith("/UNC") ? `//${rest}` : `${root.slice(1, 3)}/${rest}`;
    },
  };
}

/** No option has a backslash or a drive but in a path. The program's own arguments stay as given. */
export function argumentsWithSlashes(args: string[], paths: Paths): string[] {
  const isEnd = (word: string): boolean => (args[0] === "mars" ? /^pa$/i.test(word) : word === "--");
  const end = args.findIndex(isEnd);
  return args.map((word, index) => {
    if (end >= 0 && index > end) return word;
    const option = /^(--[a-z-]+=|-o(?=.))?/.exec(word)?.[0] ?? "";
    return option + paths.withSlashes(word.slice(option.length));
  });
}

export const paths = process.platform === "win32" ? windowsPaths(process.cwd()) : posixPaths;
