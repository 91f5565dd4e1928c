// The loader that Emscripten writes for the player. make_template.mjs says where it is.
declare module "marsc-player" {
  export default function createCore(settings: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<import("./player/core.ts").Core>;
}
