// Runs inside Emscripten's module, where its file system can be reached.
/* global Module, ENV, FS, fs:writable */
/* exported fs */
Module.preRun = () => {
  const O_NONBLOCK = 0o4000;
  const O_NOFOLLOW = 0o400000;
  const ELOOP = 32;

  fs = Module.files;
  Object.assign(ENV, Module.environment);
  FS.cwd = Module.currentFolder;

  const open = FS.open;
  FS.open = (path, flags, mode) => {
    // Windows has no O_NOFOLLOW, and the sandbox counts on it.
    if (flags & O_NOFOLLOW && fs.isLink(path)) throw new FS.ErrnoError(ELOOP);
    fs.opening.isNonblocking = (flags & O_NONBLOCK) !== 0;
    return open(path, flags, mode);
  };
};

Module.onRuntimeInitialized = () => {
  Module.isTerminal.forEach((is, stream) => (FS.streams[stream].tty = is));
};
