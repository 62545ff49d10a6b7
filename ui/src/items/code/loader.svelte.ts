type Module = typeof import("./editor");

let loaded = $state.raw<Module>();

/** CodeMirror, once it has come. The first call sends for it. */
export function codeMirror(): Module | undefined {
  if (!loaded) void import("./editor").then((module) => (loaded = module));
  return loaded;
}
